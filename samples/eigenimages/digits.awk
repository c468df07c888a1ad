# Writes -v count=N noisy 12x16 images of seven-segment digits, each a little out of place, and
# their values to -v labels=FILE.
function lit(digit, x, y,    segment) {
    if (x < 0 || x > 7 || y < 0 || y > 11)
        return 0
    segment = (y < 2 ? "a" : y > 9 ? "d" : y == 5 || y == 6 ? "g" : "") \
        (x > 5 ? (y < 6 ? "b" : "c") : x < 2 ? (y < 6 ? "f" : "e") : "")
    return segment != "" && segments[digit + 1] ~ "[" segment "]"
}

BEGIN {
    split("abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg", segments)
    for (n = 0; n < count; n++) {
        left = int(uniform(1, 4))
        top = int(uniform(1, 4))
        print n % 10 > labels
        print "P2 12 16 255"
        for (i = 0; i < 12 * 16; i++)
            print level(70 + 110 * lit(n % 10, i % 12 - left, int(i / 12) - top) + normal(30))
    }
}
