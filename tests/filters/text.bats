load common

# Three images, labelled with numbers.
classes() {
    rows 7/8/9 >labels
    echo 'P2 2 1 255 30 1  P2 2 1 255 10 2  P2 2 1 255 20 3' | pnmvec --labels labels >ours
}

@test "our text is read back as it was written" {
    classes
    pnmvec ours | cmp - ours
    for options in '--patch 5 --stride 4' '--by pixel' '--order chw --names'; do
        read -ra words <<<"$options"
        pnmvec "${words[@]}" "$CAT" >written
        pnmvec written | cmp - written
    done
}

@test "every byte survives the fast path, at every width and place" {
    for width in 1 2 31 32 33 63 64 65 127 128 129 1000; do
        noise "$width" 300 "$width" >image.pgm
        pnmvec --by row image.pgm | pnmunvec | cmp - image.pgm
    done
}

@test "rows of samples may hold any other number" {
    for value in 256 300 999 1000 1255 -1 0.5 1e+20; do
        printf '## rows columns=2 maxval=255\n1 2\n3 %s\n' "$value" | pnmvec | is "1 2/3 $value"
    done
    printf '## rows columns=2 shape=2x1x1 maxval=9\n1 12\n' | pnmunvec | pnmvec | is '1 9'
    refuses 'line 3: has 1 field' pnmvec <(printf '## rows columns=2 maxval=255\n1 2\n3\n')
    refuses 'line 3: has 3 fields' pnmvec <(printf '## rows columns=2 maxval=255\n1 2\n3 4 5\n')
}

@test "a typo in a very wide row is found" {
    { seq -s ' ' 0.5 50000 && seq -s ' ' 0.5 50000 | sed 's/ 39999.5/ x/'; } >wide
    refuses 'line 2, field 40000' pnmvec wide
}

@test "any label survives text and CSV" {
    # shellcheck disable=SC2016
    printf '%s\n' '`date`' '=1+1' "'=2" '#3' 'a b' '"q"' "it's" '%41' '' 'x,y;z' '-' é >labels
    seq 12 | pnmvec --labels labels >ours
    pnmvec ours | cmp - ours
    pnmvec --to csv ours >ours.csv
    grep -F "\"'=1+1\"" ours.csv
    pnmvec ours.csv | is "$(data <ours)"
    grep -v '^#' ours | pnmvec | is "$(data <ours)"
}

@test "head, tail, grep, sort and cat" {
    classes
    head -n -1 ours | pnmvec | is '7 30 1/8 10 2'
    grep -v ^8 ours | pnmunvec | pnmvec | is '30 1/20 3'
    tail -n 2 ours | pnmvec --label-columns 1 | is '8 10 2/9 20 3'
    LC_ALL=C sort ours | pnmvec | cmp - ours
    cat ours ours | pnmvec | is '7 30 1/8 10 2/9 20 3/7 30 1/8 10 2/9 20 3'
    rows 'a,b/-1,2/3,4' | pnmvec | sort -n | pnmvec | is '-1 2/3 4'
    rows 'label,x/1,2' | pnmvec | grep -v '##' | pnmvec | grep labels=label
}

@test "late metadata is refused if it changes the rows above it" {
    classes
    refuses 'give --label-columns 1' pnmvec <(tac ours)
    tac ours | pnmvec --label-columns 1 | is '9 20 3/8 10 2/7 30 1'
    refuses 'keep the ## lines on top' pnmunvec --label-columns 1 <(tac ours)
    rows 'x 1/y 2' | pnmvec | tac | pnmvec | is 'y 2/x 1'
}

@test "shuffled lines give the same rows" {
    paste <(seq -f 'r%g' 40) <(seq 40) | pnmvec >ours
    for seed in 1 2 3 4 5 6; do
        shuf --random-source=<(noise 99 99 "$seed" | tail -c 9000) ours | pnmvec |
            grep -v '#' | sort -k 2n | is "$(data <ours)"
    done
}

@test "outputs that do not belong together are refused" {
    rows 'a,b/1,2' | pnmvec >ab
    rows 'b,a/1,2' | pnmvec >ba
    refuses "has the column 'b' where" pnmvec <(cat ab ba)
    refuses 'in another order' pnmvec <(cat ab ba | grep -v '##')
    noise 2 3 1 | pnmvec >tall
    noise 3 2 1 | pnmvec >flat
    refuses 'has shape 3x2x1' pnmvec <(cat tall flat)
    refuses 'sorted together' pnmvec <(cat tall flat | LC_ALL=C sort)
}

@test "grids follow their rows through cat, and two sorted together draw nothing" {
    noise 4 2 1 >a.pgm
    noise 2 4 2 >b.pgm
    cat <(pnmvec --patch 2 a.pgm) <(pnmvec --patch 2 b.pgm) >patches
    pnmunvec patches | cmp - <(cat a.pgm b.pgm)
    LC_ALL=C sort patches >sorted
    pnmvec sorted | is "$(data <sorted)"
    refuses 'grid' pnmunvec sorted
}

@test "a shape that no longer fits is forgotten" {
    noise 2 2 1 | pnmvec >ours
    awk '!/^#/ { NF = 3 } 1' ours | pnmvec | grep '^## rows columns=3 format'
    pnmvec --drop 1 ours | grep '^## rows columns=3 format'
    awk '!/^#/ { $0 = "a " $0 } 1' ours | pnmvec | grep 'labels=label shape=2x2x1'
    classes
    awk '!/^#/ { NF = 2 } 1' ours >narrow
    refuses 'give --label-columns' pnmvec narrow
    pnmvec --label-columns 1 narrow | is '7 30/8 10/9 20'
    rows 'label,x,y,z/1,2,3,4/5,6,7,8' | pnmvec | cut -d ' ' -f 1-3 | pnmvec | grep 'columns=2 labels'
}

@test "labels after the numbers come after the others" {
    printf '## rows columns=1 labels=class,predicted trailing=1\n1 0.5 2\n' | pnmvec | is '1 2 0.5'
}

@test "text that was cut off, or whose writer failed, is refused" {
    classes
    refuses 'line 5: is cut off' pnmvec <(head -c -1 ours)
    refuses 'line 2: is cut off' pnmvec <(head -c 40 ours)
    refuses 'has no rows' pnmvec <(head -n 2 ours)
    refuses 'is cut off: it has 1 row' pnmvec <(printf '## rows columns=1 count=2\n5\n')
    refuses 'has 2 rows' pnmvec <(printf '## rows columns=1 count=1\n5\n6\n')
    { seq 200000 && echo x; } | pnmvec >failed || true
    refuses 'the filter that wrote it failed' pnmvec failed
    refuses 'the filter that wrote it failed' pnmvec <(tail -n 3 failed | LC_ALL=C sort -r)
}

@test "bad metadata is refused, and unknown metadata is not" {
    refuses 'version 2 of the matrix format' pnmvec <(printf '## eigenpnm matrix 2\n1\n')
    for fields in 'columns=x' 'columns=3000000000' 'columns=1 maxval=0' 'columns=1 order=abc'; do
        refuses 'is not valid' pnmvec <(printf '## rows %s\n1\n' "$fields")
    done
    refuses 'does not have 1 columns' pnmvec <(printf '## rows columns=1 shape=2x2x1\n1\n')
    refuses 'do not fit' pnmvec <(printf '## grid image=1x1 patch=2x2 stride=1x1\n1\n')
    printf '## a remark\n## rows columns=1 colour=red\n1\n' | pnmvec | is 1
    printf '## rows columns=2000000000\n1 2\n' | pnmvec | is '1 2'
}

@test "numpy and gnuplot load our text" {
    rows 'k,x,y/a #b,0.1,-2/c,3e300,4' | pnmvec >ours
    numpy 'assert np.loadtxt("ours", usecols=(1, 2)).tolist() == [[0.1, -2], [3e300, 4]]'
    gnuplot -e 'set print "-"; stats "ours" using 3 nooutput; print STATS_records, STATS_sum' |
        near '2 2'
}

@test "columns cut from our first lines too leave a bare matrix" {
    rows 'name,a,b,c/x,1,10,100/y,3,30,300' | pnmvec -q >ours
    awk '{ print $2, $3 }' ours | pnmvec | is '1 10/3 30'
    awk -v OFS=, '{ print $3, $4 }' ours | pnmvec | is '10 100/30 300'
    awk '{ print $4, $1 }' ours | pnmvec | is 'x 100/y 300'
    cut -d ' ' -f 2- ours | pnmvec | is '1 10 100/3 30 300'
    rows 'land,2019,2020/x,1,2/y,3,4' | pnmvec -q --header yes >years
    refuses 'could be a header or a row' pnmvec <(awk '{ print $3 }' years)
    refuses "after grep -v '^#'" pnmvec <(cat ours ours | awk '{ print $2 }')
    rows '5 6 7 8/9 9 9 9' | pnmvec | awk '{ print $4 }' | pnmvec | is '8/9'
    noise 4 2 1 | pnmvec --by row | cut -d ' ' -f 3 | pnmvec | data | grep -E '^[0-9]+/[0-9]+$'
}

@test "an image that is written as text is still an image" {
    ppmmake rgb:ff/0/0 4 2 >red
    pnmkron --kernel 1 --to text red | pnmkron --kernel '1 2 1' | pnmunvec | cmp - red
    for seed in 1 2 3; do noise 6 4 $seed; done >images
    pnmkron --kernel 1 --to text images >lines
    pnmvec lines | cmp - <(pnmvec images)
    pnmvec --by row lines | cmp - <(pnmvec --by row images)
    sed '3a # a b c d e f' lines | pnmvec | cmp - <(pnmvec images)
    pnmvec --names lines | grep '^lines:1 '
    pnmshred --axis images --key key lines >shuffled
    pnmpermute --inverse key shuffled | cmp - lines
    pnmshred lines | pnmunvec | cmp - <(pnmshred images)
    refuses 'image 2: ends 1 row early' pnmvec <(head -n 10 lines)
    refuses 'keep the ## lines on top' pnmsvd <(tac lines)
    noise 6 2 4 >>images
    pnmkron --kernel 1 --to text images | pnmunvec | cmp - images
    refuses 'has no ## grid line' pnmvec <(grep -v grid lines)
    grep -v '^#' lines | pnmvec | grep 'columns=6'
}

@test "patches of images of two sizes keep their grids through a whole table" {
    { noise 6 4 1 && noise 4 8 2; } >images
    pnmvec --patch 2 images >patches
    pnmsvd -k 4 patches | pnmunvec | cmp - images
    pnmeigenmap -m 1 patches | pnmunvec | pamfile -allimages -size | is '3 2/2 4'
    pnmsvd -k 1 --part u patches | pnmunvec | pamfile -allimages -size | is '3 2/2 4'
}
