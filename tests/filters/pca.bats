load common

variances() {
    pnmpca-show --spectrum "$@" | grep -v '^#' | cut -d ' ' -f 2
}

# agrees MODEL DATA.npy [scale|uncentred]: variances and components are those of numpy's SVD.
agrees() {
    pnmpca-show --spectrum --to npy "$1" >spectrum.npy
    pnmpca-show --components --to npy "$1" >components.npy
    numpy "
x = np.load('$2').astype(np.longdouble)
x = x.reshape(len(x), -1)
d = x - x[0]
d -= d.mean(0)
s = np.sqrt((d * d).sum(0) / (len(x) - 1)) if 'scale' in '$3' else 1
_, sigma, v = np.linalg.svd(((x if 'uncentred' in '$3' else d) / s).astype(float), full_matrices=False)
spectrum, components = np.load('spectrum.npy'), np.load('components.npy')
k = len(spectrum)
v = v[:k] * np.sign(v[np.arange(k), np.abs(v[:k]).argmax(1)])[:, None]
np.testing.assert_allclose(spectrum[:, 1], sigma[:k] ** 2 / (len(x) - 1), rtol=${4:-1e-10})
np.testing.assert_allclose(spectrum[:, 2], sigma[:k] ** 2 / (sigma ** 2).sum(), rtol=${4:-1e-10})
np.testing.assert_allclose(components, v, atol=10 * ${4:-1e-10})"
}

# data_set NAME ROWS COLUMNS EXPRESSION: a spectrum that decays, as x, through the expression.
data_set() {
    numpy "
r = np.random.default_rng(1)
m = min($2, $3, 60)
x = (r.normal(size=($2, m)) / np.arange(1, m + 1)) @ r.normal(size=(m, $3)) + r.normal(size=($2, $3)) / 50
np.save('$1', $4)"
}

BYTES='np.clip(128 + 30 * x, 0, 255).astype(np.uint8)'

@test "the first component, from the covariance, the Gram matrix and QR" {
    rows '-1 -1/-2 -1/-3 -2/1 1/2 1/3 2' >six
    pnmpca-fit -k 1 six | pnmpca-show --components | near '0.838492 0.544914' 1e-6
    sed 's/$/ 0 0 0 0 0/' six | pnmpca-fit -k 1 | pnmpca-show --components |
        near '0.838492 0.544914 0 0 0 0 0' 1e-6
    pnmpca-fit --partial six | pnmpca-merge -k 1 | pnmpca-show --components |
        near '0.838492 0.544914' 1e-6
}

@test "scaled and whitened codes decode to the input" {
    rows '-1 -1/-2 -1/-3 -2/1 1/2 1/3 2' >six
    pnmpca-fit --scale six >model
    pnmpca-encode --whiten model six | pnmpca-decode model | near "$(data <six)" 1e-14
}

@test "a large mean costs no digits" {
    rows '1000000001 1000000000/1000000000 1000000001' | pnmpca-fit >model
    variances model | near 1 1e-15
    pnmpca-show --components model | near '0.70710678118654752 -0.70710678118654752' 1e-15
}

@test "a constant column stays constant under --scale" {
    rows '1 .1/2 .1/3 .1' | pnmpca-fit --scale | pnmpca-show | near '1 1 1 1' 1e-15
}

@test "more components than exist are refused" {
    { noise 4 4 1 && noise 4 4 2 && noise 4 4 3; } >three.pgm
    refuses 'at most 2 exist' pnmpca-fit -k 5 three.pgm
    refuses 'at most 1 exists' pnmpca-fit -k 2 <(rows '1.1 101.2/2.2 102.3/3.3 103.4/7 107.1')
    refuses 'at least 2 rows' pnmpca-fit <(rows '1 2')
    refuses 'do not vary' pnmpca-fit <(rows '1.5 2/1.5 2/1.5 2')
    refuses 'too large' pnmpca-fit <(rows '1e200 2/-1e200 2/0 3')
}

@test "constant rows have one component" {
    for value in 1 20 300 400; do echo $value $value $value $value $value $value; done | pnmpca-fit |
        pnmpca-show --components | near '0.408248 0.408248 0.408248 0.408248 0.408248 0.408248' 1e-6
}

@test "ratios are of the total variance, which divides by n - 1" {
    rows '3 0 0/-3 0 0/0 2 0/0 -2 0/0 0 1/0 0 -1' >axes
    pnmpca-fit -k 1 axes | pnmpca-show | near '1 3.6 0.642857 0.642857' 1e-6
    pnmpca-fit --variance 0.9 axes | variances | near '3.6/1.6'
    pnmpca-fit --variance 1 axes | variances | near '3.6/1.6/0.4'
    rows 0/2 | pnmpca-fit | variances | is 2
}

@test "tied variances give orthonormal components" {
    for n in $(seq 3 60) 400; do
        awk -v n="$n" 'BEGIN { for (i = 0; i < n * n; i++) printf "%d%s", !(i % (n + 1)), (i + 1) % n ? " " : "\n" }' |
            pnmpca-fit -k 2 >"$n.pca"
    done
    numpy "
for n in [*range(3, 61), 400]:
    m = np.loadtxt(f'{n}.pca', usecols=range(1, n + 2))[1:]
    np.testing.assert_allclose(m[:, 0], [1 / (n - 1)] * 2, rtol=1e-13)
    np.testing.assert_allclose(m[:, 1:] @ m[:, 1:].T, np.eye(2), atol=1e-13)"
}

@test "a flat spectrum is solved exactly" {
    numpy "np.save('a', np.random.default_rng(2).normal(size=(1000, 100)))
np.save('b', np.random.default_rng(3).integers(0, 256, (900, 400), np.uint8))"
    pnmpca-fit -k 1 a.npy >model
    agrees model a.npy
    pnmpca-fit -k 5 b.npy >model
    agrees model b.npy
}

@test "tall and wide data of each type agree with numpy, with each option" {
    for shape in '700 320' '310 500'; do
        for values in "$BYTES" '(30000 + 4000 * x).astype(np.uint16)' 'x + 1e9'; do
            # shellcheck disable=SC2086 # the shape is two words
            data_set x $shape "$values"
            pnmpca-fit -k 8 x.npy >model
            agrees model x.npy
            pnmpca-fit -k 8 --scale x.npy >model
            agrees model x.npy scale
        done
        # shellcheck disable=SC2086
        data_set x $shape 'x + 1'
        pnmpca-fit -k 8 --no-center x.npy >model
        agrees model x.npy uncentred
    done
}

@test "8-bit rows give one model, whatever the blocks, the format or the kernel" {
    data_set x 4097 600 "$BYTES.reshape(-1, 20, 30)"
    pnmpca-fit -k 5 x.npy >model
    agrees model x.npy
    pnmvec x.npy | pnmpca-fit -k 5 | cmp - model
    pnmunvec x.npy | EIGENPNM_CPU=portable pnmpca-fit -k 5 | cmp - model
}

@test "rows that turn real late in the stream" {
    data_set x 9000 300 "np.vstack([${BYTES}[:8000], 100 + 20 * x[8000:]])"
    pnmpca-fit -k 5 x.npy >model
    agrees model x.npy
}

@test "variances 20 orders of magnitude apart survive, kept or streamed" {
    for shape in '300, 12' '200000, 12' '12, 300'; do
        numpy "
r = np.random.default_rng(4)
n, p = $shape
u = np.linalg.qr(np.c_[np.ones(n), r.normal(size=(n, 11))])[0][:, 1:]
np.save('x', u * 10.0 ** -np.arange(11) @ np.linalg.qr(r.normal(size=(p, 11)))[0].T)"
        pnmpca-fit x.npy | pnmpca-show --to npy >spectrum.npy
        numpy "n, p = $shape
np.testing.assert_allclose(np.load('spectrum.npy')[:, 1] * (n - 1), 100.0 ** -np.arange(11), rtol=1e-4)"
    done
}

@test "late outliers do not wipe out the small variances" {
    numpy "
x = np.random.default_rng(5).normal(size=(800000, 3)) * [1, 2, 3]
x[-1] = 1e9
np.save('x', x)"
    pnmpca-fit x.npy >model
    agrees model x.npy '' 1e-8
}

@test "little memory gives the same model, and leaves no file" {
    mkdir spool
    for shape in '2000 1800' '1800 2400' '150 40000'; do
        # shellcheck disable=SC2086 # the shape is two words
        data_set x $shape "$BYTES"
        pnmpca-fit -k 4 x.npy >ample
        TMPDIR=spool pnmpca-fit -v -k 4 --memory 38M --threads 1 <x.npy >tight 2>>routes
        near "$(pnmpca-show ample | data)" < <(pnmpca-show tight)
        near "$(pnmpca-show --components ample | data)" < <(pnmpca-show --components tight)
    done
    grep -q 'by passes' routes
    grep -q 'temporary file' routes
    [ -z "$(ls -A spool)" ]
    refuses 'is too little' pnmpca-fit --memory 1M x.npy
    refuses 'ask for fewer' pnmpca-fit --memory 38M x.npy
}

@test "a full disk under the spool is named" {
    data_set x 400 40000 "$BYTES"
    refuses 'set TMPDIR' bash -c 'ulimit -f 100; pnmpca-fit -k 2 --memory 38M x.npy'
    TMPDIR=nowhere refuses 'temporary file in nowhere' pnmpca-fit -k 2 --memory 38M x.npy
}

@test "the peak stays within --memory, and is small for easy shapes" {
    skip_under_sanitizers
    data_set x 3000 20000 "$BYTES"
    [ "$(peak_mib pnmpca-fit -k 4 --memory 50M x.npy)" -le 50 ]
    for seed in 1 2 3; do rgb3toppm <(noise 224 224 $seed) <(noise 224 224 4) <(noise 224 224 5); done >three.ppm
    [ "$(peak_mib pnmpca-fit three.ppm)" -le 40 ]
    numpy "np.save('x', np.random.default_rng(6).normal(size=(1000000, 3)))"
    [ "$(peak_mib pnmpca-fit x.npy)" -le 40 ]
}

@test "codes, their options, and decoding agree with numpy" {
    data_set x 300 48 "$BYTES.reshape(-1, 6, 8)"
    pnmpca-fit -k 9 x.npy >model
    pnmpca-encode --to npy model x.npy >codes.npy
    pnmpca-encode --skip 2 -k 3 --whiten model x.npy >some
    pnmpca-decode model some | pnmvec --to npy >back.npy
    pnmpca-residual -k 4 --to npy model x.npy >left.npy
    pnmpca-residual -k 4 --outliers --to npy model x.npy >outliers.npy
    grep -qx '# pc3 pc4 pc5' some
    numpy "
from numpy.testing import assert_allclose
x = np.load('x.npy').reshape(300, -1)
d = x - x.mean(0)
v = np.linalg.svd(d, full_matrices=False)[2][:9]
v *= np.sign(v[np.arange(9), np.abs(v).argmax(1)])[:, None]
z = d @ v.T
white = z / z.std(0, ddof=1)
left = d - z[:, :4] @ v[:4]
assert_allclose(np.load('codes.npy'), z, atol=1e-9)
assert_allclose(np.loadtxt('some'), white[:, 2:5], atol=1e-9)
assert_allclose(np.load('back.npy'), np.clip(np.rint(x.mean(0) + z[:, 2:5] @ v[2:5]), 0, 255))
assert_allclose(np.load('left.npy'), left, atol=1e-9)
assert_allclose(np.load('outliers.npy'), np.c_[(left ** 2).sum(1), (white[:, :4] ** 2).sum(1)])"
    refuses 'has only 9 components' pnmpca-encode --skip 5 -k 5 model x.npy
}

@test "geometry and labels pass through encoding and decoding" {
    pamcut -width 30 -height 21 "$CAT" >small.ppm
    for cut in '--patch 2 --stride 1' '--by column --order chw' '--by pixel'; do
        # shellcheck disable=SC2086 # the cut is several words
        pnmvec --names $cut small.ppm >parts
        pnmpca-fit parts >model
        pnmpca-encode model parts | pnmpca-decode model >back
        pnmunvec back | cmp - small.ppm
        tail -n 1 back | grep -q '^small.ppm '
    done
}

@test "the same picture at two maxvals has the same codes" {
    for seed in 1 2 3 4; do noise 5 4 $seed; done >four.pgm
    pnmpca-fit four.pgm >model
    pamdepth 65535 four.pgm | pnmpca-encode model | cmp - <(pnmpca-encode model four.pgm)
}

@test "a model refuses rows that are not of its kind" {
    for seed in 1 2 3; do noise 2 3 $seed; done | pnmpca-fit >model
    noise 3 2 1 >turned.pgm
    refuses 'turned.pgm: image 1: has shape 3x2x1, but the model model has 2x3x1' \
        pnmpca-encode model turned.pgm
    refuses 'in order whc' pnmpca-encode model <(noise 2 3 1 | pnmvec --order whc)
    rows 'a,b/1,2/3,5/4,4' | pnmpca-fit >table.pca
    refuses "has the column 'b' where" pnmpca-encode table.pca <(rows 'b,a/2,1')
}

@test "codes belong to their model" {
    rows '1 2 0/3 5 1/4 4 7/0 1 1' >a
    pnmpca-fit a >model
    pnmpca-fit --scale a >other
    pnmpca-encode --whiten model a >codes
    refuses 'made by another model' pnmpca-decode other codes
    refuses 'not hold the same codes' pnmpca-decode model <(cat codes && pnmpca-encode model a)
    refuses 'contradict' pnmpca-decode --skip 1 model codes
    grep -v '^#' codes >bare
    refuses '--raw' pnmpca-decode model bare
    pnmpca-decode --whiten model bare | near "$(data <a)"
    refuses "has the column 'pc2'" pnmpca-decode --drop pc1 --whiten model <(pnmvec --to csv codes)
}

@test "a model that is cut anywhere, damaged or from the future is refused" {
    rows '1 2/3 5/4 4' | pnmpca-fit --scale >model
    for ((size = 0; size < $(wc -c <model); size += 7)); do
        head -c $size model >short
        refuses short pnmpca-show short
    done
    refuses 'damaged' pnmpca-show <(sed '$s/0\.7/0.9/' model)
    refuses 'version 2' pnmpca-show <(sed 's/version=1/version=2/' model)
    refuses 'is not a model' pnmpca-show "$WALL"
}

@test "8-bit shards merge to the very bytes of one fit, under GNU parallel" {
    data_set x 1500 320 "$BYTES.reshape(-1, 16, 20)"
    numpy "
for i, part in enumerate(np.split(np.load('x.npy'), [1, 40, 900])):
    np.save(f'shard{i}', part)"
    pnmpca-fit -k 6 x.npy >model
    parallel --will-cite pnmpca-fit --partial -o '{.}.part' '{}' ::: shard?.npy
    pnmpca-merge -k 6 shard?.part | cmp - model
    pnmpca-merge --partial shard3.part shard0.part | pnmpca-merge -k 6 shard2.part - shard1.part |
        cmp - model
    parallel --will-cite pnmpca-fit --partial -k 6 ::: shard?.npy | pnmpca-merge | cmp - model
}

@test "real shards with far-apart means merge to one fit" {
    data_set x 600 20 'x + 1e9 + 1e4 * (np.arange(600) // 200)[:, None]'
    numpy "
for i, part in enumerate(np.split(np.load('x.npy'), 3)):
    np.save(f'shard{i}', part)"
    for shard in shard?.npy; do pnmpca-fit --partial "$shard"; done >parts
    pnmpca-merge -k 6 parts >model
    agrees model x.npy
    pnmpca-merge -k 6 --scale parts >model
    agrees model x.npy scale
}

@test "an 8-bit shard merges with a real one" {
    rows '1 2/3 5/4 4' >a && rows '-1.5 2/7 0.25' >b
    pnmpca-merge <(pnmpca-fit --partial a) <(pnmpca-fit --partial b) -o model
    pnmvec --to npy a b >x.npy
    agrees model x.npy
}

@test "shards that do not match, or are cut short, are refused" {
    noise 2 3 1 | pnmpca-fit --partial >a
    refuses '3x2x1' pnmpca-merge a <(noise 3 2 1 | pnmpca-fit --partial)
    refuses 'maxval 100' pnmpca-merge a <(noise 2 3 1 100 | pnmpca-fit --partial)
    refuses 'other options' pnmpca-merge a <(noise 2 3 2 | pnmpca-fit --partial --scale)
    head -n -1 a >short
    refuses short pnmpca-merge a short
    refuses 'pnmpca-merge' pnmpca-merge <(cat short a)
    refuses 'is not a model' pnmpca-show a
    refuses 'is a stored pca-partial' pnmpca-fit a
    refuses 'the limit is 16384' pnmpca-fit --partial "$CAT"
}

@test "codes are refused where rows belong, though the widths match" {
    rows 'a,b/1,2/3,5/4,4' >table
    pnmpca-fit table >model
    pnmpca-encode model table >codes
    refuses 'pnmpca-decode takes codes' pnmpca-encode model codes
    refuses 'holds other columns' pnmknn codes table
    refuses 'is a stored pca-model' pnmsvd model
}

@test "values whose squares underflow are not taken for constant" {
    rows '1e-170 2/3e-170 1/5e-170 7' >tiny
    refuses 'too small' pnmpca-fit --scale tiny
    refuses 'too small' pnmpca-fit --drop 2 tiny
}
