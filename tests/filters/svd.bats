load common

@test "an approximation is clipped, not wrapped" {
    echo 'P2 2 2 255 255 255 255 0' | pnmsvd -k 1 | pnmvec | is '255 185 185 114'
}

@test "ranks agree with numpy to the rounded pixel, in grey, colour and 16 bits" {
    pamdepth 65535 "$WALL" | pamcut -width 90 >deep.pgm
    for image in "$CAT" "$WALL" deep.pgm; do
        pnmvec --by row --to npy "$image" >a.npy
        pnmsvd -k 1,12,60 "$image" | pnmvec --by row --to npy >ours.npy
        numpy "
a = np.load('a.npy')
planes = np.moveaxis(a.reshape(len(a), -1, 3 if '$image'.endswith('ppm') else 1), 2, 0)
u, s, v = np.linalg.svd(planes.astype(float), full_matrices=False)
for k, ours in zip([1, 12, 60], np.split(np.load('ours.npy'), 3)):
    exact = np.moveaxis(u[..., :k] * s[:, None, :k] @ v[:, :k], 0, 2).reshape(a.shape)
    assert np.abs(ours - exact.clip(0, np.iinfo(a.dtype).max)).max() <= 0.5 + 1e-6"
    done
}

@test "the spectrum reports the error of Eckart and Young" {
    pnmsvd "$WALL" >spectrum
    grep -qx '# plane rank sigma energy error' spectrum
    pnmvec --by row --to npy "$WALL" >a.npy
    pnmsvd -k 25 --to npy "$WALL" >b.npy
    numpy "
a, table = np.load('a.npy').astype(float), np.loadtxt('spectrum')
s = np.linalg.svd(a, compute_uv=False)
np.testing.assert_allclose(table[:, 2], s, atol=1e-14 * s[0])
np.testing.assert_allclose(table[:, 3], np.cumsum(s ** 2) / (s ** 2).sum())
np.testing.assert_allclose(table[24, 4], np.linalg.norm(a - np.load('b.npy')) / np.linalg.norm(a), 1e-12)"
}

@test "--energy and --psnr take the least rank that serves" {
    pnmvec --by row --to npy "$CAT" >a.npy
    read -r by_energy by_psnr < <(numpy "
a = np.load('a.npy').reshape(300, 451, 3).transpose(2, 0, 1).astype(float)
squares = (np.linalg.svd(a, compute_uv=False) ** 2).sum(0)
tail = squares.sum() - squares.cumsum()
print(1 + np.argmax(tail <= 0.001 * squares.sum()), 1 + np.argmax(tail / a.size <= 255 ** 2 / 10 ** 2.8))")
    pnmsvd --energy 0.999 "$CAT" | cmp - <(pnmsvd -k "$by_energy" "$CAT")
    pnmsvd --psnr 28 "$CAT" | cmp - <(pnmsvd -k "$by_psnr" "$CAT")
    pnmsvd --energy 1 "$CAT" | cmp - "$CAT"
    refuses 'needs --maxval' pnmsvd --psnr 30 <(rows '1 2/3 4')
}

@test "the PSNR holds after rounding" {
    noise 60 50 1 >a.pgm
    for psnr in 44 47 50 53; do
        pnmsvd --psnr $psnr a.pgm | pnmpsnr -target $psnr a.pgm - | grep -qx match
    done
}

@test "alpha is copied, and each image keeps its kind" {
    pamstack -quiet -tupletype GRAYSCALE_ALPHA <(noise 9 7 1) <(noise 9 7 2) >a.pam
    pnmsvd -k 1 a.pam | pamchannel 1 | pnmvec | is "$(noise 9 7 2 | pnmvec | data)"
    { cat a.pam && noise 3 4 1 1000 && pbmmake -gray 5 5; } >mixed
    pnmsvd -q -k 99 mixed | cmp - mixed
}

@test "a table keeps its labels and names" {
    rows 'name,a,b/x,1,2/y,2,4' | pnmsvd -k 1 --digits 12 --to csv | is 'name,a,b/x,1,2/y,2,4'
}

@test "the rank, the values and the null space of a known map" {
    numpy "np.savetxt('a', np.array([[3 ** .5, 3 ** .5, 0], [-3, 3, 0], [1, 1, 0]]) / 2 ** .5)"
    pnmsvd --part s a | near '3 0 0/0 2 0/0 0 0' 1e-14
    pnmsvd --summary a | is '0 2 inf'
    pnmsvd --part null a | near '0 0 1' 1e-14
    rows '4 0/0 0.5' | pnmsvd --summary | is '0 2 8'
    rows '4 0/0 0.5' | pnmsvd --summary --tolerance 0.2 | is '0 1 inf'
    rows '4 0/0 0.5' | pnmsvd --part null | is ''
    rows '0 0/0 0' | pnmsvd --part pinv | is '0 0/0 0'
}

@test "factors, subspaces and the pseudo-inverse, tall and wide" {
    for shape in '9, 6' '6, 9'; do
        numpy "r = np.random.default_rng(1)
m, n = $shape
np.save('a', r.normal(size=(m, 4)) @ r.normal(size=(4, n)))"
        pnmsvd --factors f a.npy
        pnmsvd -k 2 --to npy --factors two a.npy
        for part in range rowspace null left-null pinv; do pnmsvd --part $part -o $part a.npy; done
        pnmsvd --part v a.npy | cmp - f.v
        numpy "
def close(x, y):
    np.testing.assert_allclose(x, y, atol=1e-12)
a = np.load('a.npy')
u, s, v, columns, lines, null, left, pinv = map(np.loadtxt, 'f.u f.s f.v range rowspace null left-null pinv'.split())
close(u @ s @ v.T, a)
assert (v[np.abs(v).argmax(0), np.arange(6)] > 0).all()
close(np.load('two.u.npy') @ np.load('two.s.npy') @ np.load('two.v.npy').T, u[:, :2] @ s[:2, :2] @ v[:, :2].T)
assert len(columns) == len(lines) == 4
for basis in np.r_[columns, left], np.r_[lines, null]:
    close(basis.T @ basis, np.eye(len(basis)))
close(a @ null.T, 0)
close(left @ a, 0)
close(pinv, np.linalg.pinv(a, 1e-13))"
    done
}

@test "a condition number of 1e12 is measured, and its small terms are kept" {
    numpy "r = np.random.default_rng(2)
u, v = (np.linalg.qr(r.normal(size=(n, 13)))[0] for n in (40, 13))
np.save('a', u * 10.0 ** -np.arange(13) @ v.T)"
    pnmsvd --summary a.npy | near '0 13 1e12' 1e-3
    pnmsvd -k 11 --to npy a.npy >b.npy
    numpy "np.testing.assert_allclose(np.linalg.norm(np.load('a.npy') - np.load('b.npy'), 2), 1e-11, 1e-3)"
}

@test "values near the ends of the range of doubles" {
    rows '3e200 0/0 1e200' | pnmsvd -k 1 | near '3e200 0/0 0'
    rows '3e-200 0/0 1e-200' | pnmsvd --summary | near '0 2 3'
    refuses 'line 1' pnmsvd <(rows '1 inf/2 3')
}

@test "--maxval sets the peak of the PSNR, also for an image" {
    pnmsvd --psnr 48 --maxval 2550 "$CAT" | cmp - <(pnmsvd --psnr 28 "$CAT")
}
