# Files of each released format version, which every later release must open. Never change one.
#
# The PCA files are of the points (13, 20), (7, 20), (10, 22) and (10, 18), or the same moved: their
# variances are 18/3 along the first axis and 8/3 along the second.
load common

V1=$BATS_TEST_DIRNAME/../stored/1
SPECTRUM='1 6 0.692307692308 0.692307692308/2 2.666666666667 0.307692307692 1'

@test "version 1: matrix text with a geometry" {
    pnmunvec "$V1/patches.txt" | cmp - <(printf 'P5\n3 2\n9\n\1\2\3\4\5\6')
}

@test "version 1: models of a table, of scaled columns and of images" {
    pnmpca-show "$V1/table.pca" | near "$SPECTRUM"
    rows '3 6' | pnmpca-encode "$V1/scaled.pca" | near 1
    rows '1 -2' | pnmpca-decode --raw "$V1/images.pca" | cmp - <(printf 'P5\n2 1\n255\n\13\22')
}

@test "version 1: codes are still known by their model" {
    pnmpca-decode --to csv --digits 9 "$V1/table.pca" "$V1/table.codes" |
        is 'name,a,b,c/p,13,20,5/q,7,20,5/r,10,22,5/s,10,18,5'
}

@test "version 1: partial fits, exact and real" {
    pnmpca-merge "$V1/exact.part" | pnmpca-show | near "$SPECTRUM"
    pnmpca-merge "$V1/real.part" | pnmpca-show | near "$SPECTRUM"
    echo 'P2 2 1 255 20 30' | pnmpca-fit --partial | pnmpca-merge "$V1/exact.part" - |
        pnmpca-show --mean | near '12 22'
}

@test "version 1: keys" {
    echo 'P2 3 2 9 1 2 3 4 5 6' | pnmpermute "$V1/both.key" | pnmvec | is '3 1 2 6 4 5'
    echo 'P2 6 1 9 1 2 3 4 5 6' | pnmpermute "$V1/strips.key" | pnmvec | is '5 6 1 2 3 4'
}

@test "version 1: a probe" {
    rows '4.9/5.1' | pnmaffine --classify "$V1/classes.probe" | awk '!/^#/ { print $NF }' | is 'low/high'
}
