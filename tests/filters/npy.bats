load common

@test "every plain type, in both byte orders and both memory orders" {
    numpy '
for kind in "u1 u2 u4 u8 i1 i2 i4 i8 f2 f4 f8 g".split():
    for byte_order, name in ("<", "little"), (">", "big"):
        for order in "CF":
            a = np.array([[1, 2, 3], [100, 0, 127]], dtype=byte_order + kind, order=order)
            np.save(f"{kind}-{name}-{order}", a)'
    local files=(*.npy)
    [ "${#files[@]}" -eq 48 ]
    pnmvec "${files[@]}" | is "$(printf '1 2 3/100 0 127%.0s\n' "${files[@]}" | data)"
}

@test "the extremes of each type" {
    numpy '
np.save("bool", np.array([[True, False]]))
np.save("signed", np.array([[-128, 127]], "i1"))
np.save("word", np.array([[65535, 1264]], ">u2"))
np.save("long", np.array([[-2**53, 2**40]]))
bits = np.arange(65536, dtype="u2").view("f2")
np.save("half", bits[np.isfinite(bits)].reshape(-1, 1))'
    pnmvec bool.npy signed.npy word.npy long.npy |
        is '1 0/-128 127/65535 1264/-9007199254740992 1099511627776'
    pnmvec --to npy half.npy >back.npy
    numpy 'assert (np.load("back.npy") == np.load("half.npy")).all()'
}

@test "versions 1 to 3, scalars and vectors" {
    numpy '
for version in 1, 2, 3:
    with open(f"v{version}.npy", "wb") as file:
        np.lib.format.write_array(file, np.array([[version, .5]]), (version, 0))
np.save("scalar", 2.5)
np.save("vector", [1, 2, 3])'
    pnmvec v1.npy v2.npy v3.npy | is '1 0.5/2 0.5/3 0.5'
    cat v1.npy v2.npy v3.npy | pnmvec | is '1 0.5/2 0.5/3 0.5'
    pnmvec scalar.npy | is 2.5
    pnmvec vector.npy | is '1 2 3'
}

@test "every layout gives the same images, in either memory order and over several blocks" {
    numpy '
a = np.random.default_rng(1).integers(0, 256, (700, 10, 9, 3)).astype("u1")
open("all.ppm", "wb").write(b"".join(b"P6\n9 10\n255\n" + image.tobytes() for image in a))
for order in "CF":
    np.save("nhwc" + order, a.copy(order))
    np.save("nchw" + order, a.transpose(0, 3, 1, 2).astype("f4").copy(order))
    np.save("hwc" + order, a[0].copy(order))
    np.save("nhw" + order, a[..., 1].copy(order))'
    for order in C F; do
        pnmunvec "nhwc$order.npy" | cmp - all.ppm
        pnmunvec --layout nchw "nchw$order.npy" | cmp - all.ppm
        pnmunvec --layout hwc "hwc$order.npy" | cmp - <(pampick 0 <all.ppm)
        pnmunvec "nhw$order.npy" | cmp - <(pamchannel -tupletype GRAYSCALE 1 <all.ppm | pamtopnm)
    done
    refuses 'is 10x9x3; give --layout hwc' pnmvec hwcC.npy
    refuses 'give --layout nchw' pnmvec nchwC.npy
    refuses 'has 4 axes, which is not --layout nhw' pnmvec --layout nhw nhwcC.npy
}

@test "a stack has the maxval of its type" {
    numpy '
for kind in "?", "u1", "u2", "f8":
    np.save(np.dtype(kind).name, np.ones((2, 5, 6), kind))'
    pnmvec bool.npy | grep 'shape=6x5x1 .* maxval=1$'
    pnmvec uint8.npy | grep 'maxval=255$'
    pnmvec uint16.npy | grep 'maxval=65535$'
    pnmvec float64.npy | grep 'shape=6x5x1 order=hwc$'
    pnmvec --names uint8.npy | cut -d ' ' -f 1 | is uint8.npy:1/uint8.npy:2
}

@test "the options for tables work on arrays" {
    numpy 'np.save("a", [[7, 1, 2], [8, np.nan, 4], [9, 5, 6]])'
    refuses 'row 2, column 2: is NaN' pnmvec a.npy
    rows a/b/c >labels
    pnmvec --missing drop --labels labels a.npy | is 'a 7 1 2/c 9 5 6'
    pnmvec --drop 2 --label-columns 3 a.npy | is '2 7/4 8/6 9'
}

@test "bad arrays are refused" {
    numpy '
np.save("good", np.ones((4, 3)))
np.save("fortran", np.ones((4, 3), order="F"))
np.save("infinite", [[1, 2], [3, np.inf]])
np.save("complex", [[1j]])
np.save("text", [["a"]])
np.save("records", np.zeros(2, "i4,f8"))
np.save("empty", np.zeros((0, 3)))
np.save("deep", np.zeros((2,) * 5))
np.savez("archive", np.ones(3))
for name, shape in ("wide", (1, 2**31)), ("lying", (10**6, 10**9)), ("vast", (2**40, 2**40)):
    with open(name + ".npy", "wb") as file:
        np.lib.format.write_array_header_1_0(
            file, {"descr": "<f8", "fortran_order": False, "shape": shape})'
    refuses 'ends 8 bytes early' pnmvec <(head -c -8 good.npy)
    refuses 'ends 8 bytes early' pnmvec <(head -c -8 fortran.npy)
    refuses 'ends inside its .npy header' pnmvec <(head -c 40 good.npy)
    refuses 'damaged .npy header' pnmvec <(LC_ALL=C sed s/shape/shade/ good.npy)
    refuses 'bytes after the end' pnmvec <(cat good.npy && echo)
    refuses 'row 2, column 2: is not a finite number' pnmvec --missing drop infinite.npy
    refuses 'type <c16' pnmvec complex.npy
    refuses 'type <U1' pnmvec text.npy
    refuses 'holds records' pnmvec records.npy
    refuses 'empty array' pnmvec empty.npy
    refuses 'more than 4 axes' pnmvec deep.npy
    refuses 'unzip -p' pnmvec archive.npz
    refuses 'the limit is' pnmvec wide.npy
    refuses 'is cut off' pnmvec lying.npy
    refuses 'more numbers than a file can hold' pnmvec vast.npy
}

@test "numpy reads what we write, from a file or a pipe" {
    rows 'a 0.1 -2/b 3e300 4' | pnmvec -o file.npy
    rows '0.1 -2/3e300 4' | pnmvec --to npy | cat >pipe.npy
    echo 'P2 2 1 1000 7 999' | pnmvec --to npy >words.npy
    numpy '
for name in "file.npy", "pipe.npy":
    assert np.load(name).tolist() == [[0.1, -2], [3e300, 4]]
assert np.load("words.npy").tolist() == [[7, 999]]'
}

@test "images that were taken as matrices keep their axes" {
    ppmmake rgb:ff/0/0 5 2 >red
    noise 5 2 1 >grey
    pnmkron --kernel 1 -o one.npy grey
    pnmkron --kernel 1 -o many.npy grey grey grey
    pnmkron --kernel 1 -o colour.npy red
    pnmkron --kernel 1 -o film.npy red red
    numpy 'for name in "one", "many", "colour", "film": print(*np.load(name + ".npy").shape)' |
        is '2 5/3 2 5/1 2 5 3/2 2 5 3'
}

@test "16-bit samples are drawn as such, and other numbers are not clipped in silence" {
    noise 5 2 1 65535 >deep
    pnmvec --to npy deep | pnmunvec --geometry 5x2 | cmp - deep
    exits 0 'are clipped at 255' pnmunvec <(rows '1 4000')
}
