load common

@test "each metric follows its formula, and names its column" {
    rows '1 2 2' >a
    rows '4 6 2' >b
    pnmdist a b | is 5
    pnmdist --metric l1,dot,cosine,mse,psnr --maxval 10 a b >out
    near '7 20 0.8908708063747479 8.333333333333334 10.791812460476248' <out
    grep -qx '# l1 dot cosine mse psnr' out
    exits 2 "not 'l3'" pnmdist --metric l2,l3 a b
    exits 2 'expected A B' pnmdist a
}

@test "PSNR takes the maxval, meets other maxvals, and is inf for equal images" {
    echo 'P2 1 1 255 0' >a.pgm
    echo 'P2 1 1 255 16' >b.pgm
    pnmdist --metric psnr a.pgm b.pgm | near 24.0484 1e-6
    pamdepth 65535 b.pgm | pnmdist --metric psnr,l2 a.pgm - | near '24.0484 16' 1e-6
    pnmdist --metric psnr "$CAT" "$CAT" | is inf
    refuses 'needs --maxval' pnmdist --metric psnr <(rows 1) <(rows 2)
}

@test "near, huge and tiny rows keep their digits" {
    rows '1000000001 1000000000/1000000000 1000000001' | pnmdist --all |
        is '0 1.4142135623730951/1.4142135623730951 0'
    pnmdist --digits 9 <(rows '3e200 4e200/3e-200 4e-200') <(rows '0 0') | is '5e+200/5e-200'
    rows '3e200 4e200/4e-200 3e-200' | pnmdist --all --metric cosine | near '1 0.96/0.96 1'
    pnmdist --metric psnr --maxval 1 <(rows 1e-200) <(rows 0) | near 4000
    refuses 'too large' pnmdist --metric mse <(rows 1e200) <(rows 0)
}

@test "a row of zeros has no cosine" {
    rows '1 2/0 0' >a
    refuses 'a: row 2 is all zeros' pnmdist --metric cosine a <(rows '1 1')
    refuses 'a: row 2 is all zeros' pnmdist --all --metric cosine a
}

@test "pairs, one against many, and all keep the right labels" {
    rows 'p 0/q 10' >two
    rows 'x 1/y 2/z 4' >three
    rows 'o 3' >one
    pnmdist two <(rows 'r 1/s 2') | is 'p 1/q 8'
    pnmdist one three | is 'x 2/y 1/z 1'
    pnmdist three one | is 'x 2/y 1/z 1'
    pnmdist --all two three >out
    is 'p 1 2 4/q 9 8 6' <out
    grep -q '^# .* x y z$' out
    refuses 'two has 2 rows and three has 3' pnmdist two three
}

@test "pairs stay in step across blocks of different sizes" {
    pnmvec --by pixel "$WALL" >pixels
    pnmvec -q --to npy pixels | pnmdist - pixels | pnmstat --mean | is 0
    cat "$CAT" "$CAT" "$CAT" >cats
    pnmvec cats | pnmdist cats - | is 0/0/0
    pnmdist <(rows 0) pixels | pnmunvec | cmp - <(pamtopnm "$WALL")
}

@test "a mismatch names both shapes" {
    noise 2 3 1 >a.pgm
    noise 3 2 1 >b.pgm
    refuses 'b.pgm: image 1: has shape 3x2x1, but a.pgm has 2x3x1' pnmdist a.pgm b.pgm
}

@test "the table agrees with the pairs, for bytes and for reals" {
    for maxval in 255 65535; do
        noise 300 5 1 "$maxval" | pnmvec --by row >a
        noise 300 1 2 "$maxval" | pnmvec --by row >b
        for metric in l2 l1 dot cosine mse psnr; do
            pnmdist --all --metric "$metric" a b | near "$(pnmdist --metric "$metric" a b | data)" 1e-14
        done
    done
}

@test "Mahalanobis inverts a covariance, in any units" {
    pnmdist --metric mahalanobis --covariance-file <(rows '2 1/1 2') <(rows '1 1/1 -1') <(rows '0 0') |
        near 0.816496580927726/1.4142135623730951
    pnmdist --covariance-file <(rows '1e20 0/0 1e-20') <(rows '3e10 4e-10') <(rows '0 0') | near 5
    rows '0 0/1e12 0/1000000000003 0' | pnmdist --all --covariance-file <(rows '9 0/0 1') |
        tail -n 1 | cut -d ' ' -f 2- | near '1 0'
    rows '1 2' >a
    refuses singular pnmdist --covariance-file <(rows '1 1/1 1') a a
    refuses 'negative eigenvalue' pnmdist --covariance-file <(rows '1 2/2 1') a a
    refuses 'not symmetric' pnmdist --covariance-file <(rows '2 1/0 2') a a
    refuses 'has 2 columns, but' pnmdist --covariance-file <(rows 4) a a
    exits 2 'needs --covariance-file or --model' pnmdist --metric mahalanobis a a
}

@test "under a model, the rest counts at the mean variance left over" {
    # The variances are 18/5, 8/5 and 2/5, so the last two average 1.
    rows '3 0 0/-3 0 0/0 2 0/0 -2 0/0 0 1/0 0 -1' | pnmpca-fit -k 1 >model
    pnmdist --model model <(rows '6 0 0/0 3 4') <(rows '0 0 0') | near 3.1622776601683795/5
    rows '1 0 0/-1 0 0' | pnmpca-fit >line
    pnmdist --model line <(rows '2 0 0') <(rows '0 0 0') | near 1.4142135623730951
    refuses 'smaller -k' pnmdist --model line <(rows '2 1 0') <(rows '0 0 0')
}

@test "a full model, scaled or not, measures as the covariance does" {
    noise 4 20 1 | pnmvec --by row >a
    expected=$(pnmdist --all --covariance-file <(pnmstat --covariance a) a | data)
    pnmdist --all --model <(pnmpca-fit a) a | near "$expected"
    pnmdist --all --model <(pnmpca-fit --scale a) a | near "$expected"
}
