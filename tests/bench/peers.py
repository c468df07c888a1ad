"""Usage: peers.py REPEATS OUTPUT PEER [ARGUMENT]...

Does a job as a Python user would: reads the files, makes the call, and writes the result. Prints
the seconds of the best call, and those spent on repeating it. Each peer does its set-up, and
returns the call that is timed. Imports are inside, so that a script pays only for its own.
"""

import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import formats
import numpy as np
from formats import Array

Call = Callable[[], Array]


def rows(images: Array, kind: type = float) -> Array:
    return np.ascontiguousarray(images.reshape(len(images), -1), kind)


def planes(image: Array) -> list[Array]:
    return list(np.moveaxis(image[0], 2, 0).astype(float, "C")) if image.ndim == 4 else [image]


def like(image: Array, results: list[Array]) -> Array:
    if image.ndim == 2:
        return results[0]
    return np.rint(np.dstack(results)).clip(0, np.iinfo(image.dtype).max).astype(image.dtype)[None]


def items(image: Array) -> Array:
    """What an ordering moves: the columns of an image, or the rows of a table."""
    return rows(image[0].swapaxes(0, 1)) if image.ndim == 4 else image


def take(image: Array, order: Array) -> Array:
    return image.take(order, 2 if image.ndim == 4 else 0)


def vectorise(x: Array) -> Call:
    return lambda: x.reshape(len(x), -1).copy()


def draw(x: Array) -> Call:
    return lambda: (
        np.rint((x - x.min()) / np.ptp(x) * 255).astype(np.uint8).reshape(1, len(x), -1, 1)
    )


def fit(x: Array, count: int, kind: str = "float64") -> Call:
    from sklearn.decomposition import PCA

    x = rows(x, np.dtype(kind).type)
    return lambda: PCA(count).fit(x).explained_variance_


def exact_variances(x: Array, count: int, _kind: str = "") -> Call:
    x = x.reshape(len(x), -1)
    mean = x.mean(0)
    if len(x) > x.shape[1]:
        gram = (x - mean).T @ (x - mean)
    else:
        slabs = (x[:, j : j + 8192] - mean[j : j + 8192] for j in range(0, len(mean), 8192))
        gram = sum(slab @ slab.T for slab in slabs)
    return lambda: np.linalg.eigvalsh(gram)[::-1][:count] / (len(x) - 1)


def encode(model: object, x: Array) -> Call:
    x = rows(x)
    return lambda: model.transform(x)


def encode_to_text(model: object, x: Array) -> Call:
    call = encode(model, x)

    def both() -> Array:
        codes = call()
        np.savetxt("peer.txt", codes)
        return codes

    return both


def decode(model: object, codes: Array) -> Call:
    return lambda: model.inverse_transform(codes)


def residual(model: object, x: Array) -> Call:
    x = rows(x)
    return lambda: x - model.inverse_transform(model.transform(x))


def smoothed_covariance(model: object, x: Array) -> Call:
    x = rows(x)
    return lambda: np.cov(model.inverse_transform(model.transform(x)), rowvar=False)


def show(model: object) -> Call:
    return model.components_.copy


def read_mean(name: str) -> Call:
    import pandas

    return lambda: pandas.read_csv(f"{name}.txt", sep=" ", header=None).to_numpy().mean(0)


def mean(x: Array) -> Call:
    return lambda: x.reshape(len(x), -1).mean(0)


def covariance(x: Array) -> Call:
    x = rows(x)
    return lambda: np.cov(x, rowvar=False)


def distance(first: Array, x: Array) -> Call:
    from scipy.spatial.distance import cdist

    first, x = rows(first), rows(x)
    return lambda: cdist(x, first)


def nearest(train: Array, queries: Array) -> Call:
    import faiss

    train, queries = rows(train, np.float32), rows(queries, np.float32)
    return lambda: np.sqrt(faiss.knn(queries, train, 1)[0].clip(0))


def affine(weights: Array, x: Array) -> Call:
    x = rows(x)
    return lambda: x @ weights.T


def least_squares(basis: Array, x: Array) -> Call:
    x = rows(x)
    return lambda: x @ np.linalg.pinv(basis)


def probe(labels: Array, x: Array) -> Call:
    from sklearn.linear_model import LogisticRegression

    x = rows(x)
    return lambda: LogisticRegression(max_iter=1000).fit(x, labels.ravel()).coef_


def low_rank(image: Array, rank: int) -> Call:
    from sklearn.utils.extmath import randomized_svd

    matrices = planes(image)
    return lambda: [u * s @ v for u, s, v in (randomized_svd(m, rank) for m in matrices)]


def exact_low_rank(image: Array, rank: int) -> Call:
    factors = [np.linalg.svd(m, full_matrices=False) for m in planes(image)]
    return lambda: like(image, [u[:, :rank] * s[:rank] @ v[:rank] for u, s, v in factors])


def spectrum(image: Array) -> Call:
    matrices = planes(image)
    return lambda: np.concatenate([np.linalg.svd(m, compute_uv=False) for m in matrices])


def blur(image: Array) -> Call:
    from scipy.ndimage import correlate1d

    matrices, kernel = planes(image), np.array([1, 4, 6, 4, 1]) / 16
    return lambda: [
        correlate1d(correlate1d(m, kernel, 0, mode="nearest"), kernel, 1, mode="nearest")
        for m in matrices
    ]


def shred(image: Array) -> Call:
    count = image.shape[2 if image.ndim == 4 else 0]
    return lambda: take(image, np.random.default_rng(0).permutation(count))


def permute(key: Array, image: Array) -> Call:
    return lambda: take(image, key.ravel().astype(int))


def score(original: Array, image: Array) -> Call:
    original, image = items(original), items(image)

    def neighbours() -> Array:
        places = {item.tobytes(): i for i, item in enumerate(original)}
        return np.mean(np.abs(np.diff([places[item.tobytes()] for item in image])) == 1)[None]

    return neighbours


def eigenmap(x: Array, count: int = 10) -> Call:
    """The dense textbook method: a symmetric graph of neighbours, and the normalised Laplacian."""
    from sklearn.neighbors import kneighbors_graph

    x = rows(x)

    def second_eigenvector() -> Array:
        chosen = kneighbors_graph(x, count).toarray()
        graph = np.maximum(chosen, chosen.T)
        roots = np.sqrt(graph.sum(1))
        return np.linalg.eigh(np.eye(len(x)) - graph / np.outer(roots, roots))[1][:, 1] / roots

    return second_eigenvector


def sparse_eigenmap(x: Array) -> Call:
    from sklearn.manifold import SpectralEmbedding

    x = rows(x)
    return lambda: SpectralEmbedding(2, n_neighbors=10).fit_transform(x)


def spectral_order(image: Array) -> Call:
    call = eigenmap(items(image), 4)
    return lambda: take(image, np.argsort(call()))


def seriation(image: Array) -> Call:
    """R times its own call, which is returned in place of a result."""
    items(image).tofile("peer.raw")
    program = f"""suppressMessages(library(seriation))
        x <- matrix(readBin("peer.raw", "double", {image.size}), {len(items(image))}, byrow = TRUE)
        cat(system.time(seriate(dist(x), method = "TSP"))[["elapsed"]])"""
    return lambda: float(subprocess.check_output(["Rscript", "-e", program]))


def scatter_plot(x: Array) -> Call:
    from matplotlib.figure import Figure

    def plot() -> Array:
        figure = Figure()
        figure.subplots().plot(x[:, 0], x[:, 1], ".")
        figure.savefig("peer.png")
        return x[:1]

    return plot


def argument(word: str) -> object:
    path = Path(word)
    if path.suffix == ".pickle":
        return pickle.loads(path.read_bytes())
    if path.suffix == ".files":
        return np.concatenate([formats.read(p) for p in sorted(path.iterdir())])
    if path.suffix == ".key":
        return np.loadtxt(path)
    return formats.read(path) if path.suffix else int(word) if word.isdigit() else word


def main(repeats: str, output: str, peer: str, *words: str) -> None:
    arguments = [argument(word) for word in words]
    call = globals()[peer](*arguments)
    spent, best = [], float("inf")
    while not spent or (len(spent) < int(repeats) and sum(spent) < 3):
        start = time.perf_counter()
        result = call()
        spent.append(time.perf_counter() - start)
        best = min(best, result if isinstance(result, float) else spent[-1])
    if isinstance(result, list):
        result = like(arguments[0], result)
    if not isinstance(result, float):
        formats.write(Path(output), result)
    print(best, sum(spent[1:]))


if __name__ == "__main__":
    main(*sys.argv[1:])
