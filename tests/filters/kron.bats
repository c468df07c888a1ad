load common

@test "B I A' for a table, and for each plane of an image" {
    rows '1 2 3/4 5 6' | pnmkron --left <(rows '1 1/0 2/1 0') --right <(rows '1 0 -1/0 1 0') |
        is '-4 7/-4 10/-2 2'
    echo 'P3 2 2 9  1 2 3  4 5 6  0 0 1  0 0 2' | pnmkron --left <(rows '1 1') --right <(rows '1 1') --plain |
        xargs | is 'P3 1 1 9 5 7 9'
    refuses 'is 3 wide and 2 high, so --left needs 2 columns' \
        pnmkron --left <(rows '1 1 1') <(rows '1 2 3/4 5 6')
    exits 2 'give --left' pnmkron "$WALL"
}

@test "each edge rule, across and down" {
    local -A expected=([nearest]='1 1 1 2' [reflect]='2 1 1 2' [mirror]='3 2 1 2' [wrap]='3 4 1 2' [zero]='0 0 1 2')
    for edge in "${!expected[@]}"; do
        rows '1 2 3 4' | pnmkron --across '1 0 0 0 0' --edge "$edge" | is "${expected[$edge]}"
        rows '4/3/2/1' | pnmkron --down '0 0 0 0 1' --edge "$edge" | tac | is "${expected[$edge]// //}"
    done
    rows '1 2' | pnmkron --kernel '1 0 0 0 0 0 0 0 0' --edge wrap | is '1 2'
}

@test "a kernel is scaled to sum 1, unless its sum is 0" {
    rows '0 0 0/0 16 0/0 0 0' | pnmkron --kernel '1 2 1' | is '1 2 1/2 4 2/1 2 1'
    rows '1 4 9' | pnmkron --across -1,0,1 | is '3 8 5'
    rows '0 10 0' | pnmkron --across '.1 .2 -.3' | near '-3 2 1'
    exits 2 kernel pnmkron --kernel '1 x 1' "$WALL"
    exits 2 kernel pnmkron --kernel '0,5 1 0,5' "$WALL"
}

@test "inside the edges a blur is that of pnmconvol, but for how halves round" {
    pnmkron --kernel '1 2 1' "$CAT" | pamcut 1 1 449 298 >ours
    pnmconvol -quiet -normalize -matrix '1,2,1;2,4,2;1,2,1' "$CAT" | pamcut 1 1 449 298 >theirs
    pamarith -difference ours theirs | pamsumm -max -brief | near 0 1
}

@test "images are clipped, and numbers are not" {
    echo 'P2 3 1 9  9 0 9' >a.pgm
    pnmkron --across '-1 3 -1' --plain a.pgm | xargs | is 'P2 3 1 9 9 0 9'
    pnmkron --across '-1 3 -1' --to text a.pgm | is '18 -18 18'
}

@test "shrinking averages what each block holds, image by image" {
    rows '1 3 5/3 5 9/10 20 7' | pnmkron --shrink 2 | is '3 7/15 7'
    pamenlarge 3 "$CAT" | pnmkron --shrink 3 | cmp - <(pamtopnm "$CAT")
    echo 'P2 2 1 1000 100 300  P3 1 2 9  1 2 3  3 4 5' | pnmkron --shrink 2 --plain | xargs |
        is 'P2 1 1 1000 200 P3 1 1 9 2 3 4'
}

@test "a table keeps the labels and names that still hold" {
    rows 'name,x,y/a,1,3/b,5,7' >t.csv
    pnmkron --down '1 1 1 1 0' --to csv t.csv | is 'name,x,y/a,2,4/b,3,5'
    pnmkron --shrink 2x1 t.csv | is 'a 2/b 6'
    pnmkron --shrink 1x2 --to csv t.csv | is 'x,y/3,5'
}
