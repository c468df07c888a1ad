# Theorems, checked through pipelines on seeded random input.
load common

SEEDS='1 2 3'

# reals ROWS COLUMNS SEED: a bare matrix of numbers from -1 to 1.
reals() {
    noise "$2" "$1" "$3" 2000 | pnmvec --by row |
        awk '!/^#/ { for (i = 1; i <= NF; i++) $i = $i / 1000 - 1; print }'
}

# field N: that field of each row of data.
field() {
    awk -v n="$1" '!/^#/ { print $n }'
}

transpose() {
    awk '!/^#/ { for (i = 1; i <= NF; i++) line[i] = line[i] " " $i; n = NF }
         END { for (i = 1; i <= n; i++) print substr(line[i], 2) }'
}

# kronecker FILE FILE
kronecker() {
    awk -v OFMT=%.17g -v CONVFMT=%.17g '
        NR == FNR { first[++rows] = $0; next }
        { second[++others] = $0 }
        END {
            for (i = 1; i <= rows; i++)
                for (k = 1; k <= others; k++) {
                    m = split(first[i], a); n = split(second[k], b); line = ""
                    for (j = 1; j <= m; j++)
                        for (l = 1; l <= n; l++) line = line " " a[j] * b[l]
                    print substr(line, 2)
                }
        }' "$1" "$2"
}

@test "the Frobenius inner product is that of the vectors in any order, and a trace" {
    for seed in $SEEDS; do
        noise 7 5 "$seed" >i.pgm
        noise 7 5 "1$seed" >j.pgm
        product=$(pnmdist --metric dot i.pgm j.pgm | data)
        pnmdist --metric dot <(pnmvec --order whc i.pgm) <(pnmvec --order whc j.pgm) | is "$product"
        pnmkron --right j.pgm --to text i.pgm | awk '!/^#/ { trace += $++n } END { print trace }' |
            is "$product"
    done
}

@test "projection is idempotent and symmetric, on a dependent basis too" {
    for seed in $SEEDS; do
        { reals 3 6 "$seed" && reals 1 6 "$seed"; } >basis
        rows '1 0 0 0 0 0/0 1 0 0 0 0/0 0 1 0 0 0/0 0 0 1 0 0/0 0 0 0 1 0/0 0 0 0 0 1' |
            pnmlstsq --project basis >p
        pnmlstsq --project basis p | near "$(data <p)" 1e-13
        transpose <p | near "$(data <p)" 1e-13
        awk '!/^#/ { trace += $++n } END { print trace }' p | near 3
    done
}

@test "vec(B I A') is (B x A) vec(I) by rows, and (A x B) vec(I) by columns" {
    for seed in $SEEDS; do
        noise 4 3 "$seed" >i.pgm
        reals 2 3 "1$seed" >b
        reals 5 4 "2$seed" >a
        pnmkron --left b --right a --to text i.pgm | grep -v '^#' >mapped
        pnmaffine <(kronecker b a) i.pgm | near "$(xargs <mapped)" 1e-11
        pnmvec --order whc i.pgm | pnmaffine <(kronecker a b) | near "$(transpose <mapped | xargs)" 1e-11
    done
}

@test "the eigenvalues of the covariance are sigma^2 / (n - 1)" {
    for seed in $SEEDS; do
        reals 12 5 "$seed" >x
        variances=$(pnmstat --center x | pnmsvd | awk '!/^#/ { printf "%.17g\n", $3 * $3 / 11 }' | data)
        pnmpca-fit x | pnmpca-show --spectrum | field 2 | near "$variances" 1e-12
        pnmstat --covariance x | pnmsvd | field 3 | near "$variances" 1e-12
    done
}

@test "the squared error at a rank is the tail of sigma^2" {
    for seed in $SEEDS; do
        reals 9 6 "$seed" >x
        tail=$(pnmsvd x | awk -v k="$seed" '!/^#/ && $2 > k { s += $3 * $3 } END { printf "%.17g", s }')
        pnmsvd -k "$seed" x | pnmdist x - | awk '!/^#/ { s += $1 * $1 } END { printf "%.17g\n", s }' |
            near "$tail" 1e-12
    done
}

@test "dual and primal PCA agree" {
    for seed in $SEEDS; do
        reals 5 9 "$seed" >x
        pnmstat --center x >centred
        # The primal components are eigenvectors of the covariance; the dual are X'u, made unit.
        pnmstat --covariance x | pnmsvd -k 4 --part rowspace >primal
        pnmkron --left <(pnmstat --gram centred | pnmsvd -k 4 --part range) centred >dual
        pnmdist --metric cosine primal dual | tr -d - | near 1/1/1/1 1e-12
        pnmpca-fit x | pnmpca-show --components | near "$(data <primal)" 1e-10
    done
}
