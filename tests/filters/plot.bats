load common

# What a plot's script sets, such as its xlabel, and its points as x y pairs.
setting() {
    sed -n "s/^set $1 \"\(.*\)\"\$/\1/p" plot.gp
}

points() {
    awk '/^-?[0-9]/ { print $1, $2 }' plot.gp
}

# The strings that an SVG on standard input shows, by an XML parser.
shown() {
    numpy 'import sys, xml.etree.ElementTree as xml
for text in xml.parse(sys.stdin.buffer).iterfind(".//{*}text"):
    sys.stdout.buffer.write("".join(text.itertext()).strip().encode() + b"\n")'
}

@test "a spectrum is sigma against rank, logarithmic, with a line for each plane" {
    rows '3 0/0 2' | pnmsvd | pnmplot -o plot.gp
    points | near '1 3/2 2'
    [ "$(setting xlabel) $(setting ylabel)" = 'rank sigma' ]
    grep -qx 'set logscale y' plot.gp
    grep -qx 'unset key' plot.gp
    pnmsvd "$CAT" | pnmplot -o plot.gp
    [ "$(setting 'key title') $(grep -c 'keyentry with lines' plot.gp)" = 'plane 3' ]
    [ "$(points | wc -l) $(grep -c '^$' plot.gp)" = '900 2' ]
}

@test "each of our tables has its obvious plot" {
    for _ in 1 2 3 4 5 6 7 8; do noise 3 2 "$((++seed))"; done >images.pgm
    pnmpca-fit -k 3 images.pgm >model
    pnmshred --key key "$WALL" >/dev/null
    while read -r x y command; do
        eval "$command" | pnmplot -o plot.gp
        [ "$(setting xlabel) $(setting ylabel)" = "$x $y" ]
    done <<'END'
component variance pnmpca-show model
pc1 pc2 pnmpca-encode model images.pgm
column value pnmvec --by row images.pgm | pnmpca-fit | pnmpca-show --components
row pc1 pnmpca-encode -k 1 model images.pgm
t2 q pnmpca-residual --outliers model images.pgm
phi2 phi3 pnmeigenmap -m 2 images.pgm
row phi2 pnmeigenmap -m 1 images.pgm
row lambda pnmeigenmap --eigenvalues images.pgm
row value pnmdist --metric l1,l2 images.pgm images.pgm
row distance pnmknn images.pgm images.pgm
END
    pnmplot -o plot.gp key
    [ "$(setting xlabel) $(points | wc -l)" = 'row 512' ]
    refuses 'pnmpca-show --spectrum' pnmplot model
    refuses 'holds images' pnmplot images.pgm
}

@test "other tables: curves over a rising column, else a scatter; one row goes by its columns" {
    rows 'k a b/1 5 7/2 6 9' | pnmplot -o plot.gp
    points | is '1 5/2 6/1 7/2 9'
    grep -q "^plot .* with linespoints" plot.gp
    rows 'k a b/2 5 7/1 6 9' | pnmplot -o plot.gp
    points | is '2 5/1 6'
    grep -q "^plot .* with points" plot.gp
    rows 'a b c/4 6 5' | pnmplot -o plot.gp
    points | is '1 4/2 6/3 5'
    grep -qF '("a" 1, "b" 2, "c" 3)' plot.gp
    rows 'p 4 6/q 3 2/p 1 0' | pnmplot --each-row -o plot.gp
    points | is '1 4/2 6/1 3/2 2/1 1/2 0'
    [ "$(grep -c keyentry plot.gp)" = 2 ]
}

@test "columns go by name or by their place among the numbers" {
    rows 'who a b c/p 1 2 3/q 4 5 6' >table
    pnmplot -x c -y 1-2 -o plot.gp table
    points | is '3 1/6 4/3 2/6 5'
    pnmplot -x b -o plot.gp table
    points | is '2 3/5 6'
    pnmplot -x who -y a -o plot.gp table
    grep -qF '("p" 1, "q" 2)' plot.gp
    pnmplot -x 0 -y c -o plot.gp table
    points | is '1 3/2 6'
    refuses "no column 'd' for -y" pnmplot -y d table
    refuses 'at most 1 column' pnmplot -x a,b table
    refuses "'who' is text" pnmplot -y who table
}

@test "labels give classes, numbers a scale, and names stand by their points" {
    rows 'kind x y/b 3 1/a 1 2/b 2 3' | pnmplot -o plot.gp
    awk '/^[0-9]/ { colour[++n] = $4 } END { exit colour[1] != colour[3] || colour[1] == colour[2] }' plot.gp
    rows 'x y z/3 1 .5/1 2 .25' | pnmplot --color z -o plot.gp
    [ "$(setting cblabel)" = z ]
    awk '/^[0-9]/ { print $4 }' plot.gp | is '0.5/0.25'
    rows 'town x y/Ayr 3 1/Ely 1 2' | pnmplot --to svg | shown | grep -cx 'Ayr\|Ely' | is 2
}

@test "labels, names, titles and file names stay text" {
    cat >words <<'END'
`touch ran`
"`touch ran`"
';system('touch ran');'
";system("touch ran");"
x_1^2 {/Bold a} @b ~c
100%s %n +1 %d
a\nb \140 \U+221E \
<b>&amp;</b> ]]> &#x41; &#x
$0 #3 naïve
END
    while IFS= read -r word; do
        quoted=\"${word//\"/\"\"}\"
        printf '%s\n' "$quoted,x,y" "$quoted,3,1" "$quoted,1,2" other,2,2 >"${word//\//}.csv"
        pnmplot --title "$word" -x 3 --color 3 -o "${word//\//}.svg" "${word//\//}.csv"
        # The title, the legend's title and entry, and the axis's name and tick.
        shown <"${word//\//}.svg" | grep -cxF -- "$word" | is 5
    done <words
    printf 'x,y,"a\n!touch ran\n"\n2,1,"b\nsystem ""touch ran"""\n1,2,c\n0,0,c\n' | pnmplot --to svg | shown >text
    grep -qF 'b system "touch ran"' text
    rows '1/2' | pnmplot --title $'\e[2J\xff' --to text | grep -F '?[2J?'
    [ ! -e ran ]
}

@test "the output's name chooses PNG, SVG or text, and a pipe gets PNG" {
    rows '1 2/2 3' >table
    pnmplot table | pngtopam | pamfile -allimages -size | is '800 560'
    pnmplot --size 300x200 -o a.PNG table
    pngtopam a.PNG | pamfile -allimages -size | is '300 200'
    pnmplot --size 40x20 -o a.txt table
    run ! grep -q $'\f' a.txt
    [ "$(wc -l <a.txt) $(wc -L <a.txt)" = '20 40' ]
    pnmplot --to gnuplot table | gnuplot | cmp - <(pnmplot table)
    exits 2 'does not end in' pnmplot -o a.jpg table
}

@test "flat, tiny and huge ranges are drawn without complaint" {
    for table in 0 '5 5/5 5' '1e16 1e-300/10000000000000002 2e-300' '-1e250 1/1e250 1.001'; do
        rows "$table" | LC_ALL=C pnmplot --to svg 2>messages | shown >/dev/null
        [ ! -s messages ]
    done
    rows '1/1e300' | refuses 'cannot be drawn' pnmplot
    rows '1/0/100' | pnmplot --log -o plot.gp 2>&1 | grep 'leaves out 1 of 3'
    points | is '1 1/3 100'
    rows '2/4' | pnmplot --log --to svg | shown | grep -cx '2.5\|3\|4' | is 3
    rows '3/90' | pnmplot --log --to svg | shown | grep -cx '5\|10\|20\|50' | is 4
    rows '0/-1' | refuses 'no positive values' pnmplot --log
}

@test "a crowd is thinned, and keeps its outliers" {
    awk 'BEGIN { srand(1); for (i = 1; i <= 100000; i++) print i, i == 54321 ? 50 : rand() }' >table
    for style in lines points; do
        pnmplot --style $style -o plot.gp table
        [ "$(points | wc -l)" -lt 5000 ]
        points | grep -cx '54321 50' | is 1
    done
    awk '{ print "c" NR % 1000, $2, $1 % 7 }' table | pnmplot -o plot.gp 2>&1 | grep '1000 classes'
    noise 300 700 1 | pnmvec --by row | pnmplot --each-row -o plot.gp 2>&1 | grep 'drawn as points'
}

@test "a missing or failing gnuplot is named, and the old picture stays" {
    rows '1/2' >table
    echo old >a.png
    mkdir bin
    refuses 'install gnuplot-nox' env PATH=bin "$(command -v pnmplot)" -o a.png table
    printf '#!/bin/sh\necho half; echo "no cairo" >&2; exit 1\n' >bin/gnuplot
    chmod +x bin/gnuplot
    refuses 'gnuplot failed: no cairo' env PATH="bin:$PATH" pnmplot -o a.png table
    is old <a.png
    echo 'system "touch ran"' >.gnuplot
    HOME=$PWD pnmplot -o a.png table
    [ ! -e ran ]
}

@test "an infinite PSNR is left out, and a character with no font does not reach a PNG" {
    { noise 4 4 1 && noise 4 4 2; } | pnmdist --metric psnr <(noise 4 4 1) - >scores
    exits 0 '1 of 2 points are infinite' pnmplot scores
    refuses 'not a finite number' pnmplot <(rows '1 2/3 inf')
    # U+10FFFD is for private use.
    exits 0 'no installed font' pnmplot --title $'\xf4\x8f\xbf\xbd' <(rows '1 2/3 4')
    pngtopam refused.out | pamsumm -brief -mean | awk '{ exit $1 < 240 }'
}
