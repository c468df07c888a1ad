load common

# reads BYTES EXPECTED: the image, with printf's escapes, has these samples.
reads() {
    printf '%b' "$1" | pnmvec | is "$2"
}

rejects() {
    printf '%b' "$1" >image
    refuses "$2" pnmvec image
}

@test "every kind, plain and raw" {
    reads 'P1\n3 1\n010\n' '1 0 1'
    reads 'P4\n3 2\n\x40\xbf' '1 0 1 0 1 0'
    reads 'P2\n2 1\n1000\n7 999\n' '7 999'
    reads 'P5\n1 1\n65535\n\x04\xf0' 1264
    reads 'P3 1 1 255 1 2 3\n' '1 2 3'
    reads 'P6 1 1 255 \x01\x02\x03' '1 2 3'
    reads 'P7\nWIDTH 1\nHEIGHT 1\nDEPTH 5\nMAXVAL 9\nENDHDR\n\x01\x02\x03\x04\x05' '1 2 3 4 5'
}

@test "images as people type and editors save them" {
    reads 'P5\n# c\n2\n1\n255\n\x0a\x20' '10 32'
    reads 'P2 1 1 255 7' 7
    reads 'P2\r\n# c\r\n2 1\r\n255\r\n1\r\n2\r\n' '1 2'
    reads 'P2\n2 1 # size\n255\n1 # one\n2\n# the end\n' '1 2'
    reads 'P5\r\n2 1\r\n255\r\nAB' '65 66'
    reads 'P5 1 1 255\nA\nP5 1 1 255\nB\n' 65/66
    reads 'P5 1 1 255\nAP2 1 1 255 3 P5 1 1 255\nB' 65/3/66
    reads '\xef\xbb\xbfP2\r\n2 1\r\n255\r\n1 2\r\n' '1 2'
    reads 'P2 2 1 255 1 2\nP2 2 1 255 3 4\n' '1 2/3 4'
    reads 'P1 2 1 01\nP1 2 1 10\n' '1 0/0 1'
}

@test "a table may begin like an image" {
    reads 'P5 3 4 5\nP6 1 2 3\n' 'P5 3 4 5/P6 1 2 3'
    reads 'P1,2,3\nP2,4,5\n' 'P1 2 3/P2 4 5'
    reads 'P1 0.5 2\nP2 4 5\n' 'P1 0.5 2/P2 4 5'
    reads 'P1 3 2\nP2 4 5\n' 'P1 3 2/P2 4 5'
    reads 'P4 3 2\nP5 1 1\n' 'P4 3 2/P5 1 1'
    reads 'P1 3\nP2 4\n' 'P1 3/P2 4'
}

@test "images are brought to the first's maxval" {
    reads 'P2 2 1 255 1 255 P2 2 1 65535 257 65535' '1 255/1 255'
    reads 'P2 1 1 1 1 P2 1 1 4 1' 1/0.25
}

@test "damaged images are refused, by their number" {
    rejects 'P5\n2 2 255\nABCDP5\n2 2 255\nAB' 'image 2: ends 1 row early'
    rejects 'P2 2 2 255 1 2 3' 'image 1: ends early'
    rejects 'P4 9 2\nABC' 'image 1'
    rejects 'P5 2 2' 'image 1: ends early'
    rejects 'P5 1 1 9\nA' 'above its maxval'
    rejects 'P2 1 1 9 10\n' 'image 1'
    rejects 'P5 1 1 0\nA' 'image 1'
    rejects 'P5 0 1 255\n' 'image 1'
    rejects 'P5 1 1 255\nAB' 'followed by bytes that are no image'
    rejects 'P5\r\n2 1\r\n255\r\nA\r\n' 'saved as text'
    rejects 'P2 2 3 9 1 2 3 4 5 6 P2 3 2 9 1 2 3 4 5 6' 'image 2: has shape 3x2x1'
    rejects '' 'is empty'
}

@test "a header that lies is refused" {
    rejects 'P5 99999 99999 255\nA' 'an image holds 1 to'
    rejects 'P5 40000 40000 255\nA' 'ends 40000 rows early'
    rejects 'P2 100000000 1 255 1' 'ends early'
}

@test "the filter after one that failed fails too" {
    noise 600 600 1 >a.pgm
    cat a.pgm a.pgm a.pgm a.pgm <(head -c 100 a.pgm) | pnmvec --by row >partial || true
    refuses 'the filter that wrote it failed' pnmunvec partial
}

@test "other formats are named, with the command that converts them" {
    pnmtopng "$WALL" >a.png
    pnmtojpeg "$WALL" >a.jpg
    gzip -c "$WALL" >a.gz
    ppmtobmp -quiet "$CAT" >a.bmp
    refuses 'is a PNG image; convert it with pngtopam' pnmvec a.png
    refuses 'is a JPEG image; convert it with jpegtopnm' pnmvec a.jpg
    refuses 'is a gzip file; unpack it with zcat' pnmvec a.gz
    refuses bmptopnm pnmvec a.bmp
    reads 'BMI,height,weight\n1,2,3\n' '1 2 3'
}
