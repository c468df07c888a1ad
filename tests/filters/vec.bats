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

@test "every way of cutting, in every order, is an exact round trip" {
    pamcut -width 37 -height 22 "$CAT" >colour.ppm
    noise 13 9 1 65535 >deep.pgm
    noise 21 8 2 | pamthreshold -simple | pamtopnm >bits.pbm
    pamstack -quiet -tupletype RGB_ALPHA colour.ppm <(noise 37 22 3) >alpha.pam
    for image in colour.ppm deep.pgm bits.pbm alpha.pam; do
        cat "$image" "$image" >two
        for cut in '--by image' '--by column' '--by row' '--by pixel' '--patch 4' \
            '--patch 5x3 --stride 2'; do
            for order in hwc chw whc cwh; do
                # shellcheck disable=SC2086 # the cut is several words
                pnmvec $cut --order $order two | pnmunvec | cmp - two
            done
        done
    done
}

@test "patches of images of different sizes share a stream" {
    { noise 5 2 1 && noise 7 6 2; } >mixed.pgm
    for stride in 1 2; do
        pnmvec --patch 2 --stride $stride mixed.pgm | pnmunvec | cmp - mixed.pgm
    done
    refuses 'image 2: has shape 7x6x1, but the input before it has 5x2x1' pnmvec mixed.pgm
    refuses 'image 2: gives rows of 1x6x1' pnmvec --by column mixed.pgm
}

@test "overlapping patches are averaged" {
    echo 'P2 3 1 255 0 0 0' | pnmvec --patch 2x1 --stride 1 | grep '^#' >patches
    rows '10 20/40 50' >>patches
    pnmunvec patches | pnmvec | is '10 30 50'
}

@test "an image that lacks rows is refused" {
    pnmvec --by row "$WALL" >lines
    refuses 'ends after 97 of its 512 rows' pnmunvec <(head -n 100 lines)
    refuses 'keep the ## lines on top' pnmunvec <(grep -v '^#' lines && grep '^#' lines && tail -n 1 lines)
}

@test "images of another maxval come to the first one's, unrounded" {
    echo 'P2 2 1 255 0 255 P2 2 1 1020 1 1020' | pnmvec | is '0 255/0.25 255'
    echo 'P2 2 1 255 0 255 P2 2 1 1020 1 1020' | pnmvec --by pixel | is '0/255/0.25/255'
}

@test "the ranges of drawing" {
    draw() { rows "$1" | pnmunvec "${@:2}" | pnmvec; }
    draw '-.7 0 .7' --range signed | is '0 128 255'
    draw '-5 7.6 300' | is '0 8 255'
    draw '10 20 40' --range stretch | is '0 85 255'
    draw '-3 1 0' --range abs | is '255 85 0'
    draw '0 0' --range signed | is '128 128'
    draw '1 -1/4 -4' --range signed --limit 2 --geometry 2x1 | is '191 64/255 0'
    draw '7 300' --maxval 1000 | is '7 300'
    draw '7 200' --maxval 100 | is '7 100'
    echo 'P2 2 1 255 51 255' | pnmunvec --maxval 5 | pnmvec | is '1 5'
}

@test "--geometry, and a matrix without one" {
    rows '1 2 3 4 5 6' | pnmunvec --geometry 2x1 --order chw | pnmvec --by pixel | is '1 3 5/2 4 6'
    rows '1 2 3/4 5 6' | pnmunvec | pamfile | grep -q 'PGM raw, 3 by 2'
    refuses 'has 5 columns' pnmunvec --geometry 2x2 <(rows '1 2 3 4 5')
}

@test "the codes of pixels fold back into planes" {
    pamstack -quiet <(noise 3 2 1) <(noise 3 2 2) <(noise 3 2 3) <(noise 3 2 4) >a.pam
    pnmvec --by pixel a.pam >pixels
    pnmpca-fit -k 2 pixels >model
    pnmpca-encode model pixels | pnmunvec | pamfile | grep -q 'PAM, 3 by 2 by 2'
    [ "$(pnmpca-encode model pixels | pnmunvec --planes | pamfile -allimages | grep -c '3 by 2')" = 2 ]
}

@test "labels from names, folders and a file" {
    mkdir cats
    echo 'P2 1 1 9 1' >'cats/a b.pgm'
    echo 'P2 1 1 9 2 P2 1 1 9 3' >cats/c.pgm
    pnmvec --folders --names cats/* | is 'cats cats/a%20b.pgm 1/cats cats/c.pgm:1 2/cats cats/c.pgm:2 3'
    printf 'x\r\ny\r\nz\r\n\r\n' >three
    pnmvec --labels three cats/* | is 'x 1/y 2/z 3'
    pnmvec --by pixel --labels three cats/* | is 'x 1/y 2/z 3'
    refuses 'has 3 labels, but the input has 2 rows' pnmvec --labels three cats/c.pgm
    refuses 'but the input has more rows' pnmvec --labels <(echo x) cats/c.pgm
}

@test "rows come out while the input is still open" {
    mkfifo in out
    pnmvec <in >out 3>&- &
    exec 5>in 6<out
    for _ in $(seq 12); do cat "$WALL"; done >&5 3>&- &
    timeout 20 head -c 100000 <&6 >begun
    exec 5>&- 6<&-
    [ "$(wc -c <begun)" -eq 100000 ]
}
