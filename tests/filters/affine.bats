load common

@test "z = W x + b, with the bias as a row or a column" {
    rows 'sum 1 1/gap 1 -1/first 1 0' >w
    rows 'p 3 2' | pnmaffine w >out
    is 'p 5 1 3' <out
    grep -q '^# .* sum gap first$' out
    rows '3 2' | pnmaffine --bias <(rows '10 20 30') w | is '15 21 33'
    rows '3 2' | pnmaffine --bias <(rows '10/20/30') w | is '15 21 33'
    refuses 'one row or column of 3' pnmaffine --bias <(rows '1 2') w <(rows '3 2')
    refuses 'has 3 columns, but w has 2 columns' pnmaffine w <(rows '1 2 3')
    refuses 'too large' pnmaffine --classify w <(rows '1e308 1e308')
}

@test "softmax does not overflow, and classes are labels or numbers" {
    rows '1 0/0 1' >w
    rows '1000 1001/-5000 0' | pnmaffine --softmax w | near '0.2689414213699951 0.7310585786300049/0 1'
    rows '1 2/2 1/1 1' | pnmaffine --classify w | is 1/0/0
    rows 'q 7 7' | pnmaffine --softmax --classify <(rows 'z 1 0/a 0 1') | is 'q 0.5 0.5 z'
    rows 'a 1 2/a 2 1' | pnmaffine --score <(rows 'z 1 0/a 0 1') | is 0.5
}

@test "pixels come back as a picture at their own maxval" {
    rows '0.299 0.587 0.114' >luma
    echo 'P3 2 1 65535  65535 0 0  1000 1000 1000' | pnmvec --by pixel | pnmaffine luma |
        pnmunvec --plain | xargs | is 'P2 2 1 65535 19595 1000'
    pnmvec --by pixel "$CAT" | pnmaffine <(rows '0 0 1/0 1 0/1 0 0') | pnmunvec |
        cmp - <(pamchannel -tupletype RGB 2 1 0 <"$CAT" | pamtopnm)
}

@test "patches of 16 make 196 tokens on a grid of 14 by 14" {
    noise 768 2 1 | pnmvec --by row | grep -v '^#' >w
    pamcut -width 224 -height 224 "$CAT" | pnmvec --patch 16 | pnmaffine w >tokens
    [ "$(grep -vc '^#' tokens)" -eq 196 ]
    pnmunvec tokens | pamfile | grep -q '14 by 14 by 2'
}

@test "columns in another order, and a model for a matrix, are refused" {
    refuses "has the column 'y' where" pnmaffine <(rows 'x,y/1,2') <(rows 'y,x/3,4')
    rows '1 2/3 5/8 2' >t
    refuses 'stored pca-model' pnmaffine <(pnmpca-fit t) t
}
