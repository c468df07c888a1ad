# shellcheck disable=SC2016 # conditions are for awk
load common

# experiment NAME [ARGUMENT]...: runs a copy, as a user would.
experiment() {
    [ -d samples ] || { cp -R "$TOP/samples" . && chmod -R u+w samples; }
    env -u MAKEFLAGS -u MAKELEVEL make -j 4 -f "samples/$1/Makefile" "${@:2}" >said
}

# holds CONDITION: true of every row on standard input, of which there is at least one.
holds() {
    awk "!/^#/ { n++; if (!($1)) { print; bad = 1 } } END { exit bad || !n }"
}

pictures() {
    for name in "${@:2}"; do pngtopam "$1-results/$name.png" >/dev/null; done
}

@test "unshred: the eigenvector restores the cat and fails on the wall, which the default restores" {
    experiment unshred
    pictures unshred shredded restored eigenmap adjacency wall
    grep photo.spectral unshred-results/table.txt | holds '$2 > 0.93'
    grep wall.spectral unshred-results/table.txt | holds '$2 < 0.25'
    grep auto unshred-results/table.txt | holds '$2 > 0.95 && $3 >= 0.98'
}

@test "compress: the error is Eckart and Young's, and only what changed is made again" {
    pamcut 100 50 80 60 "$CAT" | ppmtopgm >small.pgm
    experiment compress IMAGE=small.pgm RANKS='5 20'
    pictures compress ranks sigma error energy columns
    # Rounding to levels adds 1/12 to the mean squared error.
    grep -v '^#' compress-results/table.txt | cut -d ' ' -f 2 | head -n 3 | near "$(numpy '
a = np.frombuffer(open("small.pgm", "rb").read()[-4800:], np.uint8).reshape(60, 80) * 1.0
left = lambda m, k: (np.linalg.svd(m)[1][k:] ** 2).sum() / 4800 + 1 / 12
print(left(a, 5), left(a, 20), left(a - a.mean(1, keepdims=True), 10), sep="/")')" 0.02

    experiment compress IMAGE=small.pgm RANKS='5 20'
    run ! grep pnm said
    experiment compress IMAGE=small.pgm RANKS='5 7'
    grep -o '^pnm[^ ]* -k [0-9]*' said | is 'pnmsvd -k 7'
    pamflip -lr small.pgm >old.pgm && touch -d yesterday old.pgm
    experiment compress IMAGE=old.pgm RANKS='5 7'
    grep -c '^pnmsvd -k' said | is 2
}

@test "blobs: two codes find the position, and distance follows the overlap of two Gaussians" {
    experiment blobs
    pictures blobs images components codes-x codes-y shift
    numpy 't = np.loadtxt("blobs-results/codes.txt")
truth = t[:, :2] - t[:, :2].mean(0)
assert (np.linalg.lstsq(t[:, 2:], truth, rcond=None)[1] < 0.25 * (truth ** 2).sum(0)).all()
shift, distance = np.loadtxt("blobs-results/shift.txt").T
width = 0.16 * 31 / 2
expected = 175 * width * np.sqrt(2 * np.pi * (1 - np.exp(-((shift / width / 2) ** 2))))
assert len(shift) == 17 and np.allclose(distance, expected, rtol=0.01)'
}

@test "eigenimages: accuracy grows with k, and shards give the same model" {
    experiment eigenimages RANKS='1 30'
    pictures eigenimages accuracy eigenimages codes
    grep '^1 ' eigenimages-results/table.txt | holds '$2 < 0.4 && $3 < 0.4'
    grep '^30 ' eigenimages-results/table.txt | holds '$2 > 0.8 && $3 > 0.8'
    holds '$1 < 1e-9' <eigenimages-results/sharded.txt
}

@test "eigenimages: reads a folder of faces, and IDX files" {
    mkdir -p faces/{ann,bob} idx
    numpy 'import gzip
random = np.random.default_rng(1)
for name, count in ("train", 20), ("t10k", 6):
    labels = np.arange(count, dtype=np.uint8) % 2
    images = (random.integers(0, 50, (count, 784)) + 100 * labels[:, None]).astype(np.uint8)
    gzip.open(f"idx/{name}-labels-idx1-ubyte.gz", "wb").write(bytes(8) + labels.tobytes())
    gzip.open(f"idx/{name}-images-idx3-ubyte.gz", "wb").write(bytes(16) + images.tobytes())
    for i, image in enumerate(images):
        open("faces/%s/%s%d.pgm" % (("ann", "bob")[i % 2], name, i), "wb").write(b"P5 28 28 255 " + image.tobytes())'
    experiment eigenimages FACES=faces RANKS=2
    is '2 1 1' <eigenimages-results/table.txt
    sort eigenimages-results/train.labels | uniq -c | xargs | is '7 ann 7 bob'
    experiment eigenimages FASHION=idx RANKS=2 eigenimages-results/table.txt
    is '2 1 1' <eigenimages-results/table.txt
    is '0/1/0/1/0/1' <eigenimages-results/test.labels
}

@test "denoise: the noise is as strong as asked, and the best rank gains 5 dB" {
    pamcut 100 50 120 100 "$CAT" >small.ppm
    experiment denoise IMAGE=small.ppm SIGMA=20 RANKS='12 192'
    pictures denoise denoised psnr components
    # 20 log10(255 / 20) is 22.11, and all 192 components give the noisy image back.
    grep '^12 ' denoise-results/table.txt | holds '$2 > 22 && $2 < 22.5 && $3 > $2 + 5'
    grep '^192 ' denoise-results/table.txt | holds '$2 == $3'
}

@test "background: Q ranks first the ten frames with the ball" {
    experiment background
    pictures background moving q
    cut -d ' ' -f 1 background-results/table.txt | sort -n | is "$(seq -s / 21 30)"
}

@test "a failed step stops an experiment, and leaves no result behind" {
    head -c 5000 "$CAT" >cut.ppm
    exits 2 'cut.ppm' experiment compress IMAGE=cut.ppm
    find compress-results -type f ! -name '.*' | diff - /dev/null
}
