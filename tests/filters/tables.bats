load common

# reads TEXT EXPECTED [OPTION]...: the table, with printf's escapes, is read as these rows.
reads() {
    printf '%b' "$1" >table
    pnmvec "${@:3}" table >seen
    is "$2" <seen
}

# names EXPECTED: of the table that was read last.
names() {
    diff <(sed -n 's/^# //p' seen) <(echo "$1")
}

# rejects TEXT MESSAGE [OPTION]...
rejects() {
    printf '%b' "$1" >table
    refuses "$2" pnmvec "${@:3}" table
}

@test "separators" {
    for table in '1,2\n3,4' '1\t2\n3\t4' '1;2\n3;4' '1|2\n3|4' '  1   2\n 3 \t4  ' '1, 2\n3 ,4' \
        '1,\t2\n3,\t4' '"1","2"\n"3","4"' '1,2,\n3,4,' '1,2\n3,4,,' '\t1\t2\n\t3\t4' \
        'sep=;\n1;2\n3;4' '1 2 # one\n3 4'; do
        reads "$table" '1 2/3 4'
    done
    reads 'a\t\t1\t2\nlongername\t3\t4\n' 'a 1 2/longername 3 4'
    reads '255 128\t3\n100 200\t4\n' '255 128 3/100 200 4'
    reads 'a\t1 2\nb\t3 4\n' 'a 1 2/b 3 4'
    reads 'a;b,1,2\nc;d,3,4\n' 'a;b 1 2/c;d 3 4'
    reads 'Room 1,5\nRoom 2,6\n' 'Room%201 5/Room%202 6'
    reads '100,200,300\n400,500,600\n' '100 200 300/400 500 600'
}

@test "line ends, byte order marks and empty rows" {
    for table in '\xef\xbb\xbf1,2\r\n3,4' '1,2\r3,4\r' '1,2\r\r\n3,4\r\r\n' '1,2\r\n3,4\n\x1a' \
        '\n\n1,2\n  \n,\n3,4\n,,\n\n' '# made today\n1,2\n#5,6\n3,4\n'; do
        reads "$table" '1 2/3 4'
    done
    rejects '1,2\r\r3,x\r' 'line 3, field 2'
}

@test "a header gives the names, below any titles" {
    for above in '' 'Results\n' 'Results of 2024, by site\n\n' 'Results,,\n,,\n' '2024\n' \
        'Exported,today\nRows,2\n' ',Group,\n' '# a remark\n' '```csv\n'; do
        reads "${above}a,b,c\n1,2,3\n4,5,6\n" '1 2 3/4 5 6'
        names 'a b c'
    done
    for table in 'My data\n\na b\n1 2\n3 4' 'Table 1\na b\n1 2\n3 4' \
        'a b\n--- ---\n1 2\n3 4' 'a,b\ncm,kg\n1,2\n3,4' \
        'a,b\n$,-\n1,2\n3,4' 'a,b\n1,2,\n3,4,' 'a,b,\n1,2\n3,4' '# a b\n1 2\n3 4' \
        '# a,b\n1,2\n3,4' '"a ", b\n1,2\n3,4' '| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |' \
        'a,b\n1,2\n\xef\xbb\xbfa,b\n3,4'; do
        reads "$table" '1 2/3 4'
        names 'a b'
    done
    reads '"x, y" "z ""w"""\n1 2\n' '1 2'
    names 'x,%20y z%20%22w%22'
    reads 'Player,P1\nP2,3\n' 'P2 3'
    reads 'P1 P2\n1 2\n' '1 2'
}

@test "a doubtful header is refused until --header settles it" {
    rejects 'land,2019,2020\nx,1,5\ny,3,4\n' 'line 1: could be a header or a row'
    reads 'land,2019,2020\nx,1,5\ny,3,4\n' 'x 1 5/y 3 4' --header yes
    reads 'land,2019,2020\nx,1,5\n' 'land 2019 2020/x 1 5' --header no
    reads '0,1\n1,0\n0,1\n' '1 0/0 1' --header yes
    rejects '0,1,2\n.5,.25,1\n' 'give --header yes or --header no'
    rejects '0,1\n.5,.25\n' 'give --header yes or --header no'
    rejects '"1","2"\n3,4\n' 'could be a header or a row'
    rejects 'x,2\n3,4\n' 'if this line is a header, give --header yes'
    rejects 'sample,400,410,425\na,.1,.2,.3\n' 'could be a header or a row'
    rejects 'x\n1,5\n2,5\n' 'could be a header or a title'
    rejects 'My data\n1.5 2 3\n4 5 6\n' 'could be a header or a title'
    reads 'My data\n1.5 2 3\n4 5 6\n' '1.5 2 3/4 5 6' --header no
    reads 'Some of my results\n1 2\n3 4\n' '1 2/3 4'
    rejects 'a,b\n1,2\n' "line 1, field 1: 'a' is not a number" --header no
}

@test "row names of R and pandas, and an id, are labels" {
    for table in '"a" "b"\n"1" 5 6\n"2" 7 8' 'a\tb\n1\t5\t6\n2\t7\t8' '"","a","b"\n"1",5,6\n"2",7,8' \
        ',a,b\n1,5,6\n2,7,8' ',0,1\n1,5,6\n2,7,8' 'ID,a,b\n1,5,6\n2,7,8' 'id,10,20\n1,5,6\n2,7,8' \
        '"1" 5 6\n"2" 7 8' '"10" "20"\n"1" 5 6\n"2" 7 8' '#,a,b\n1,5,6\n2,7,8' \
        'label,a,b\n1,5,6\n2,7,8'; do
        reads "$table" '1 5 6/2 7 8'
        grep 'columns=2 labels=' seen
    done
    reads '"1" 5 "a"\n"2" 7 "b"' '1 a 5/2 b 7'
    reads '"1,000",5.5\n"2,000",7' '1000 5.5/2000 7'
}

@test "text columns become labels, with one note" {
    reads 'x,kind,y,day\n1,a b,2,2024-01-31\n3,,4,2024-02-01\n' \
        'a%20b 2024-01-31 1 2/%00 2024-02-01 3 4'
    names 'kind day x y'
    run -0 --separate-stderr pnmvec table
    [ "${stderr-}" = 'pnmvec: table: columns 2 (kind), 4 (day) are taken as labels' ]
    run -0 --separate-stderr pnmvec seen
    [ -z "$stderr" ]
    reads 'n,x\n"two\nlines",1\n#3,2\n5" nail,3\nNA,4\n' 'two%0Alines 1/%233 2/5%22%20nail 3/NA 4'
}

@test "numbers as spreadsheets show them" {
    reads 'x;y\n1,5;2,5\n3;4\n' '1.5 2.5/3 4'
    reads '1,5\t2,5\n3\t-4,25e1\n' '1.5 2.5/3 -42.5'
    reads '1,5 2,5\n3,5 4,5\n' '1.5 2.5/3.5 4.5'
    reads '"1,5","2,5"\n3,4\n' '1.5 2.5/3 4'
    reads '1,234;2\n' '1.234 2'
    reads 'x;y\n1.234,5;2.000\n1\xc2\xa0234,5;3\n' '1234.5 2000/1234.5 3'
    reads '"1,234.5","2,000"\n+1,.5\n' '1234.5 2000/1 0.5'
    reads 'a,b,c,d,e\n−1,(2.5),3 €,7%,1.5D+2\n' '-1 -2.5 3 0.07 150'
    rejects 'x\ty\n1,234\t2\n' 'could mark decimals or thousands'
    rejects 'x;y\n1,5;2,5\n3.5;4\n' 'line 3, field 1'
    rejects 'x;y\n1.500;2\n12;3\n' 'column 1 could mark decimals or thousands'
    reads '1.234;2\n5.678;3\n' '1.234 2/5.678 3'
    reads '1e-400 1\n' '0 1'
    rejects 'x,y\n1.5 kg,2\n3.5 kg,4\n' 'has a unit'
}

@test "a typo never turns a column into labels, or a row into a header" {
    rejects '1 2\n3 4O\n5 6\n' "line 2, field 2: '4O' is not a number"
    rejects '1 2O\n3 4\n' 'line 1, field 2'
    rejects '1 2O\n' 'line 1, field 2'
    rejects '1x\n2\n3\n' 'line 1, field 1'
    rejects 'a,b\n1,x\n2,y\n3,4\n' 'line 2, field 2'
    rejects ',a\nx,oops\ny,1\n' 'line 2, field 2'
    rejects 'k v\nx oops\ny 1\n' 'line 2, field 2'
    rejects 'x\nabc\n2\n' 'line 2, field 1'
    rejects '1 2\n3 4 5\n6 7 8\n' 'line 1: has 2 fields, but other rows have 3'
    rejects 'a 1\nb 1 2\nc 3 4\n' 'line 1: has 2 fields'
    rejects '1,2\n3,4,5\n' 'line 2: has 3 fields'
    rejects '1,2\n3\n' 'line 2: has 1 field'
    rejects 'n,x\n"a,1\nb,2\nc,3\n' 'line 2'
    rejects '[1, 2, 3]\n[4, 5, 6]\n' 'line 1, field 1'
    rejects '1 2 3;\n4 5 6;\n' 'line 1, field 3'
    rejects 'a 1\nb oops\nc 2\n' 'line 2, field 2'
    rejects '1 inf\n2 3\n' 'line 1, field 2'
    rejects '1 1e999\n2 3\n' 'not a finite number'
}

@test "missing values are refused, or their rows dropped" {
    rejects '6,,2\n1,2,3\n' 'line 1, field 2: is empty; --missing drop'
    rejects '1 nan\n2 3\n' 'line 1, field 2'
    rejects 'a,b,k\n,2.5,x\n3,4,y\n' 'line 2, field 1'
    rejects 'a,b\nNA,NA\n3,4\n' 'line 2, field 1'
    rejects 'a,b\n1,2\n#N/A,4\n' 'line 3, field 1'
    rows p/q/r/s >labels
    reads 'a,b\n1,2\nNA,3\n4,\n5,6\n' 'p 1 2/s 5 6' --missing drop --labels labels
    reads 'a,b\n1,NA\n3,4\n' '1/3' --drop b
    rejects 'a,b\n1,2\nNA,x\n' 'line 3, field 2' --missing drop
    rejects 'a,b\n1,NA\n' 'has no rows' --missing drop
    reads 'a,remarks,b\n1,,2\n3,,4\n5,,6\n' '1 2/3 4/5 6'
}

@test "a row of totals is left out, if it is one" {
    reads 'k,a,b\nx,1,2\ny,3,4\nTotal,4,6\n' 'x 1 2/y 3 4'
    reads 'k,a,b\nx,1,2\ny,3,4\nTotal,2,1\n' 'x 1 2/y 3 4/Total 2 1'
}

@test "--drop and --label-columns take names, numbers and ranges" {
    local table='a,b,c,d\n1,2,3,4\n'
    reads "$table" '4 2' --label-columns d --drop 1,c
    names 'd b'
    reads "$table" '1 4' --drop 2-3
    reads "$table" 1 --drop 2-
    reads 'a 1\n7 2\n' 'a 1/7 2' --label-columns 1
    rejects "$table" "has no column 'e' for --drop" --drop e
    rejects "$table" "has no column '5' for --label-columns" --label-columns 5
    rejects "$table" 'no column of numbers' --drop 1-4
}

@test "files with no table are refused" {
    rejects 'a,b\n' 'has no'
    rejects '# nothing\n\n' 'has no rows'
    rejects 'a,b\nc,d\n' 'has no'
    rejects '\xff\xfe1\0,\x002\0' 'iconv -f UTF-16'
    refuses 'is binary data' pnmvec /dev/zero
    refuses 'longer than the limit of 64 MiB' pnmvec <(tr '\0' 1 </dev/zero)
}

@test "the first bad line is named, whatever the threads, far below the sample" {
    seq 60000 | awk '{ print $1 "," ($1 == 41000 || $1 == 59000 ? "x" : 0.5) }' >long.csv
    refuses 'line 41000, field 2' pnmvec --threads 4 long.csv
}

@test "random tables are read as numpy saved them" {
    numpy '
random = np.random.default_rng(2)
for i, shape in enumerate([(1, 1), (1, 9), (9, 1), (3000, 7), (3, 20000)]):
    a = random.normal(size=shape) * 10.0 ** random.integers(-300, 300, shape)
    np.save(f"{i}", a)
    for j, separator in enumerate(" ,;\t"):
        np.savetxt(f"{i}-{j}.txt", a, delimiter=separator)'
    for table in *.txt; do
        pnmvec "$table" | cmp - <(pnmvec "${table%-*}.npy")
    done
}

@test "hours above measurements, rounds above scores, and a row that begins as a comment" {
    rejects 'gene,0,2,6,24\ng1,.1,.2,.3,1.5\n' 'could be a header or a row'
    rejects 'Player,1,2,3\nAnn,71,68,70\n' 'could be a header or a row'
    reads 'a,1,2,3\nb,40,50,60\n' 'a 1 2 3/b 40 50 60'
    exits 0 'line 3 is taken as a comment' pnmvec <(rows 'n,x/A,1/# of cats,2/B,3')
}
