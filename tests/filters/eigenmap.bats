load common

# agrees K M: the eigenmap of points.npy is that of the dense definition, up to signs.
agrees() {
    pnmeigenmap -k "$1" -m "$2" -o phi.npy points.npy
    pnmeigenmap -k "$1" -m "$2" --eigenvalues -o lambda.npy points.npy
    numpy "
x = np.load('points.npy')
apart = ((x[:, None] - x) ** 2).sum(2) + np.diag([np.inf] * len(x))
w = np.zeros_like(apart)
np.put_along_axis(w, apart.argsort(1, kind='stable')[:, :$1], 1, 1)
w = np.maximum(w, w.T)
root = np.sqrt(w.sum(1))
laplacian = np.eye(len(x)) - w / np.outer(root, root)
values, v = np.load('lambda.npy')[:, 0], np.c_[root / np.linalg.norm(root), np.load('phi.npy') * root[:, None]]
assert np.allclose(values, np.linalg.eigvalsh(laplacian)[:$2 + 1], 0, 1e-12)
assert np.allclose(v.T @ v, np.eye($2 + 1), 0, 1e-9)
assert np.allclose(laplacian @ v, v * values, 0, 1e-9)"
}

@test "a path of six has lambda 2 = 1 - cos(pi / 5), and a half cosine" {
    rows 0/1/3/6/10/15 >points
    pnmeigenmap -k 1 -m 1 --eigenvalues points | near 0/0.190983 1e-6
    pnmeigenmap -k 1 -m 1 points |
        near 0.447214/0.361803/0.138197/-0.138197/-0.361803/-0.447214 1e-6
}

@test "no row is its own neighbour, and ties go by index" {
    rows '1 5/1 5/7 3/9 6/10 1' | pnmeigenmap -k 2 --graph |
        is '0 1 1 0 0/1 0 1 0 0/1 1 0 1 1/0 0 1 0 1/0 0 1 1 0'
    rows 0/0/0/0 | pnmeigenmap -k 1 --graph | is '0 1 1 1/1 0 0 0/1 0 0 0/1 0 0 0'
}

@test "a narrow graph, a wide one and one in pieces agree with the dense definition" {
    numpy 't = np.random.default_rng(1).random(400); np.save("points", np.c_[t, t * t])'
    agrees 14 3
    numpy 'np.save("points", np.random.default_rng(2).normal(size=(600, 20)))'
    agrees 12 3
    numpy 'np.save("points", np.random.default_rng(3).random((400, 2)) + np.arange(400)[:, None] % 3 * 9)'
    agrees 8 5
}

@test "labels pass through, and a graph in pieces is noted" {
    rows 'a 0/b 100/c 1/d 101' | pnmeigenmap -k 1 -m 1 2>errors | near 'a 0.5/b -0.5/c 0.5/d -0.5'
    grep -q 'in 2 pieces' errors
}

@test "more neighbours or coordinates than exist are refused" {
    seq 3 >points
    refuses 'each row has only 2 others' pnmeigenmap -k 3 points
    refuses 'at most 2 coordinates' pnmeigenmap -m 3 points
    refuses 'a graph needs two' pnmeigenmap "$CAT"
}
