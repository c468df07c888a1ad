# Writes 32x32 images of a Gaussian blob, on a square that runs from -1 to 1.
#   -v count=N -v truth=FILE   N noisy blobs of random place and width; FILE gets their "x y"
#   -v shifts=N                one clean blob, moved right by 0 to N pixels
function blob(x, y, width, noise,    i, j, across, down) {
    print "P2", SIZE, SIZE, 255
    for (i = 0; i < SIZE; i++)
        for (j = 0; j < SIZE; j++) {
            across = j * PIXEL - 1 - x
            down = i * PIXEL - 1 - y
            print level(40 + 175 * (exp(-(across ^ 2 + down ^ 2) / (2 * width ^ 2)) + normal(noise)))
        }
}

BEGIN {
    SIZE = 32
    PIXEL = 2 / (SIZE - 1)
    for (n = 0; n < count; n++) {
        x = uniform(-0.5, 0.5)
        y = uniform(-0.5, 0.5)
        blob(x, y, uniform(0.12, 0.20), 0.05)
        print x, y > truth
    }
    for (n = 0; shifts && n <= shifts; n++)
        blob(n * PIXEL - 0.5, 0, 0.16, 0)
}
