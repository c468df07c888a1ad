load common

@test "the four orders follow their index formulas" {
    echo 'P3 2 2 255  1 2 3  4 5 6  7 8 9  10 11 12' >a.ppm
    pnmvec a.ppm | is '1 2 3 4 5 6 7 8 9 10 11 12'
    pnmvec --order chw a.ppm | is '1 4 7 10 2 5 8 11 3 6 9 12'
    pnmvec --order whc a.ppm | is '1 2 3 7 8 9 4 5 6 10 11 12'
    pnmvec --order cwh a.ppm | is '1 7 4 10 2 8 5 11 3 9 6 12'
}

@test "columns, rows, pixels and patches" {
    echo 'P2 3 2 9  1 2 3  4 5 6' >a.pgm
    pnmvec --by column a.pgm | is '1 4/2 5/3 6'
    pnmvec --by row a.pgm | is '1 2 3/4 5 6'
    pnmvec --by pixel a.pgm | is '1/2/3/4/5/6'
    pnmvec --patch 2 a.pgm | is '1 2 4 5/2 3 5 6'
    refuses 'too small for a patch of 4x4' pnmvec --patch 4 a.pgm
}
