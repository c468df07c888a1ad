# pnmshred, pnmpermute, pnmorderscore and keys.
load common

@test "a seed gives Fisher and Yates's shuffle on SplitMix64" {
    expected=$(numpy '
state, order = 7, list(range(20))
for left in range(20, 1, -1):
    z = state = (state + 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    j = (z ^ z >> 31) % left
    order[left - 1], order[j] = order[j], order[left - 1]
print(*order, sep="/")')
    seq 0 19 | pnmshred --seed 7 --key key | is "$expected"
    is "$expected" <key
    [ "$(seq 0 19 | pnmshred --seed 8 | data)" != "$expected" ]
}

@test "a key repeats a shuffle and undoes it, on every axis and kind of image" {
    noise 23 17 1 >grey
    noise 23 17 2 65535 >deep
    pamcut -width 23 -height 17 "$CAT" >colour
    pamdepth 1000 colour >deep-colour
    pamditherbw -threshold grey | pamtopnm >bilevel
    pamstack -quiet -tupletype RGB_ALPHA colour grey >alpha
    for image in grey deep colour deep-colour bilevel alpha; do
        for options in '' '--axis rows' '--strip 5' '--axis both --strip 3'; do
            # shellcheck disable=SC2086
            pnmshred $options --key key $image >shredded
            run ! cmp -s shredded $image
            pnmpermute key $image | cmp - shredded
            pnmpermute --inverse key shredded | cmp - $image
        done
    done
}

@test "images of different kinds change places, and keep their own" {
    noise 3 2 1 >a
    noise 5 4 2 1000 >b
    rows 2/0/1 >key
    pnmpermute --axis images key a b "$CAT" | cmp - <(cat "$CAT" a b)
    pnmshred --axis images --key key a b "$CAT" a b >mixed
    pnmpermute --inverse key mixed | cmp - <(cat a b "$CAT" a b)
    refuses 'is a table' pnmshred --axis images key
}

@test "strips stay whole, and the narrow one stays last" {
    seq 0 10 | pnmshred --strip 3 --seed 3 --key key | data >shredded
    grep -qE '^((0/1/2|3/4/5|6/7/8)/){3}9/10$' shredded
    rows 2/0/1 >key
    seq 0 4 | pnmpermute --strip 2 key | is 4/0/1/2/3
    rows 4/0/1/2/3 | pnmpermute --strip 2 --inverse key | is 0/1/2/3/4
}

@test "labels and names move with their numbers" {
    rows 'id,x,y,z/a,1,2,3/b,4,5,6/c,7,8,9' >table
    rows 2/0/1 >key
    pnmpermute key table | is 'c 7 8 9/a 1 2 3/b 4 5 6'
    pnmpermute --axis both --to csv key table | is 'id,z,x,y/c,9,7,8/a,3,1,2/b,6,4,5'
}

@test "one order of a key with two can be applied alone" {
    pnmshred --axis both --key key "$WALL" >shredded
    pnmpermute --axis rows key "$WALL" | pnmpermute --axis columns key | cmp - shredded
}

@test "a key that is no permutation, or does not fit, is refused" {
    seq 3 >table
    refuses 'entry 3 is 3, but a key of 3 holds the positions 0 to 2' pnmpermute table table
    refuses 'entry 3 repeats position 0' pnmpermute <(rows 0/1/0) table
    refuses 'entry 2 is 0.5' pnmpermute <(rows 0/0.5/1) table
    refuses 'has 3 rows, but the key orders 2' pnmpermute <(rows 1/0) table
    refuses 'is not a key' pnmpermute "$WALL" table
    refuses '--key holds only one' pnmshred --key key "$CAT" "$WALL"
    [ ! -e key ]
}

@test "columns move a few scanlines at a time" {
    skip_under_sanitizers
    pgmmake 0.5 4000 8000 >large
    [ "$(peak_mib pnmshred -o /dev/null large)" -lt 12 ]
}

@test "the scores of a copy, a mirror image and a fold" {
    seq 100 >original
    pnmorderscore original original | is '1 1 1 0'
    seq 100 -1 1 | pnmorderscore original - | is '1 1 1 1'
    # 98 of 99 joins; 80 rows, and 2 in the middle of the fold; 1 - 6 * 2660 / (100 * 9999)
    { seq 80 && seq 100 -1 81; } | pnmorderscore original - | near '0.98989899 0.82 0.98403840 0' 1e-8
}

@test "identical items are interchangeable, and strangers are refused" {
    rows 0/0/1/2/0 >original
    rows 0/2/1/0/0 | pnmorderscore original - | is '1 1 1 1'
    refuses 'number 2 of its rows is not in the original' pnmorderscore original <(rows 0/7/1/2/0)
    refuses 'not in the original so often' pnmorderscore original <(rows 0/1/1/2/0)
    refuses 'has 4 rows, but the original has 5' pnmorderscore original <(seq 4)
}

@test "both axes are scored, in a bilevel image too" {
    pamflip -lr "$CAT" | pnmorderscore --axis both "$CAT" - | is 'columns 1 1 1 1/rows 1 1 1 0'
    noise 60 50 1 1 >bits
    pamflip -tb bits | pnmorderscore --axis both bits - | is 'columns 1 1 1 0/rows 1 1 1 1'
    pnmshred --axis both bits | pnmorderscore --axis both bits - |
        awk '!/^#/ && $2 > 0.2 { exit 1 }'
}

@test "a field of a key that is too long to hold is not taken for absent" {
    pnmshred --strip 8 --key key "$CAT" >/dev/null
    refuses 'no room for the field strip' pnmpermute <(sed "s/strip=8/&$(seq -s '' 30)/" key) "$CAT"
}
