load common

@test "each statistic follows its formula" {
    rows 'name,x,y/a,0,0/b,3,4/c,6,2' >t.csv
    pnmstat --mean t.csv | is '3 2'
    pnmstat --std t.csv | is '3 2'
    pnmstat --covariance t.csv | is '9 3/3 4'
    pnmstat --gram t.csv | is 'a 0 0 0/b 0 25 26/c 0 26 40'
    pnmstat --norm t.csv | near 'a 0/b 5/c 6.324555320336759'
    pnmstat --center --to csv t.csv | is 'name,x,y/a,-3,-2/b,0,2/c,3,0'
    exits 2 'give one of' pnmstat t.csv
    exits 2 'cannot be used together' pnmstat --mean --std t.csv
}

@test "a large mean, and huge or tiny values, cost no digits" {
    rows '1000000001 1000000000/1000000000 1000000001' | pnmstat --covariance | is '0.5 -0.5/-0.5 0.5'
    rows '1e15/1e15/1000000000000001' | pnmstat --center --digits 6 | is '-0.333333/-0.333333/0.666667'
    rows '1 .1/2 .1/3 .1' | pnmstat --std | is '1 0'
    rows '1e200 1e-200/2e200 2e-200/3e200 3e-200' | pnmstat --std --digits 9 | is '1e+200 1e-200'
    rows '3e200 4e200/3e-200 4e-200' | pnmstat --norm --digits 9 | is '5e+200/5e-200'
    # Of n values, one is 1 and the rest as good as 0: the deviation is 1 / sqrt(n).
    seq 40000 | sed 's/.*/1e-300/; $s/.*/1/' | pnmstat --std | near 0.005
    refuses 'too large' pnmstat --covariance <(rows '1e200/-1e200')
}

@test "one row has no variance, and a vast covariance is refused" {
    refuses 'needs at least 2' pnmstat --std "$WALL"
    refuses 'needs at least 2' pnmstat --covariance <(rows '1 2')
    refuses 'more memory' pnmstat --covariance <(pgmmake 0.5 2000 2000)
}

@test "results are drawn in the geometry of the rows" {
    echo 'P2 2 1 1000 0 100  P2 2 1 1000 10 900' >two.pgm
    pnmstat --mean two.pgm | pnmunvec --plain | xargs | is 'P2 2 1 1000 5 500'
    pnmvec --patch 8 "$WALL" | pnmstat --norm | pnmunvec | pamfile | grep -q '64 by 64'
}

@test "centring spans many blocks and grids" {
    pnmvec --patch 4 "$WALL" <(noise 40 8 1) | pnmstat --center >centred
    pnmstat --mean centred | near '0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0'
    pnmunvec centred | pamfile --allimages | tail -n 1 | grep -q '40 by 8'
}

@test "the mean of codes decodes to the mean" {
    rows '1 2/3 5/8 2' >t
    pnmpca-fit t >model
    pnmpca-encode model t | pnmstat --mean | pnmpca-decode model | near '4 3'
}
