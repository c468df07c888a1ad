"""The benchmark's inputs. Each file is made when a job first names it, and then kept."""

import functools
import gzip
import os
import pickle
import subprocess
from collections.abc import Callable
from pathlib import Path

import formats
import numpy as np
from formats import Array
from PIL import Image

FASHION = Path("/usr/share/datasets/fashion-mnist")
SAMPLES = Path(__file__).resolve().parents[2] / "samples"
COMPONENTS = {"fashion": 50, "tiny": 5}
USUAL_COMPONENTS = 20


@functools.cache
def photographs() -> list[Image.Image]:
    folder = Path(os.environ.get("PHOTOS") or SAMPLES)
    paths = [p for p in sorted(folder.iterdir()) if p.suffix in (".png", ".jpg", ".ppm", ".pnm")]
    return [p.convert("RGB") for p in map(Image.open, paths) if p.mode == "RGB"]


def mosaic(width: int, height: int) -> Array:
    """Bands of photographs, each band shifted, so that no seam runs from top to bottom."""
    random = np.random.default_rng(width)
    canvas = Image.new("RGB", (width, height))
    for top in range(0, height, 512):
        left = -int(random.integers(400))
        while left < width:
            photo = photographs()[random.integers(len(photographs()))]
            factor = random.uniform(512, 560) / photo.height
            photo = photo.resize((int(photo.width * factor), int(photo.height * factor)))
            canvas.paste(photo, (left, top))
            left += photo.width
    return np.asarray(canvas)[None]


def crops(count: int, width: int, height: int, depth: int) -> Array:
    random = np.random.default_rng(count)
    source = mosaic(3840, 3072)[0, :, :, :depth]
    corners = random.integers((3072 - height, 3840 - width), size=(count, 2))
    return np.stack([source[i : i + height, j : j + width] for i, j in corners])


def deepen(samples: Array) -> Array:
    noise = np.random.default_rng(16).integers(256, size=samples.shape, dtype=np.uint16)
    return samples.astype(np.uint16) << 8 | noise


def fashion(name: str, header: int) -> Array:
    return np.frombuffer(gzip.open(FASHION / f"{name}-ubyte.gz").read()[header:], np.uint8)


def faces() -> Array:
    if not os.environ.get("FACES"):
        return crops(400, 92, 112, 1)
    return np.concatenate(
        [formats.read(p) for p in sorted(Path(os.environ["FACES"]).glob("*/*.pgm"))]
    )


def rows_of(name: str) -> Array:
    values = data(name)
    return values.reshape(len(values), -1).astype(float)


def model_of(name: str) -> object:
    from sklearn.decomposition import PCA

    solver = "covariance_eigh" if len(data(name)) > 1000 else "full"
    return PCA(COMPONENTS.get(name, USUAL_COMPONENTS), svd_solver=solver).fit(rows_of(name))


def shredded(name: str) -> Array:
    values = data(name)
    axis = 2 if values.ndim == 4 else 0
    return values.take(np.random.default_rng(0).permutation(values.shape[axis]), axis)


def classes(name: str) -> Array:
    """Four classes that the rows predict, but not perfectly."""
    scores = model_of(name).transform(rows_of(name))[:, 1:5]
    noise = np.random.default_rng(1).gumbel(size=scores.shape)
    return (scores / scores.std(0) + noise).argmax(1)


SETS: dict[str, Callable[[], Array]] = {
    "fashion": lambda: fashion("train-images-idx3", 16).reshape(-1, 28, 28, 1),
    "fashiontest": lambda: fashion("t10k-images-idx3", 16).reshape(-1, 28, 28, 1),
    "fashion-classes": lambda: fashion("train-labels-idx1", 8),
    "fashion-white": lambda: data("fashion-codes") / data("fashion-codes").std(0, ddof=1),
    "shifted": lambda: data("fashion-codes") + 1,
    "faces": faces,
    "crops": lambda: crops(5000, 224, 224, 3),
    "large": lambda: mosaic(3840, 3072),
    "medium": lambda: mosaic(768, 512),
    "tall": lambda: crops(1000003, 3, 3, 1),
    "wide": lambda: crops(61, 641, 359, 3),
    "bytes": lambda: crops(20011, 27, 23, 1),
    "words": lambda: deepen(crops(12007, 31, 19, 1)),
    "reals": lambda: deepen(crops(20011, 13, 11, 1)).reshape(20011, -1) / 65535,
    "tiny": lambda: crops(40, 12, 10, 1),
    "picture": lambda: mosaic(1531, 1013),
    "deep": lambda: deepen(mosaic(1201, 803)),
    "table": lambda: deepen(mosaic(1013, 1531))[0, :, :, 1] / 65535,
    "icon": lambda: crops(1, 61, 43, 3),
}

# What NAME-SUFFIX holds.
DERIVED: dict[str, Callable[[str], Array]] = {
    "codes": lambda name: model_of(name).transform(rows_of(name)),
    "basis": lambda name: model_of(name).components_,
    "first": lambda name: data(name)[:1],
    "some": lambda name: data(name)[:: max(len(data(name)) // 2000, 2)],
    "shredded": shredded,
    "classes": classes,
}


@functools.lru_cache(maxsize=4)
def data(name: str) -> Array:
    stem, _, suffix = name.rpartition("-")
    return SETS[name]() if name in SETS else DERIVED[suffix](stem)


def make(path: Path) -> None:
    name = path.stem
    if path.suffix in (".pca", ".part"):
        source = ensure(path.with_suffix(".pnm" if data(name).ndim == 4 else ".npy"))
        count = str(COMPONENTS.get(name, USUAL_COMPONENTS))
        partial = ["--partial"] if path.suffix == ".part" else []
        subprocess.run(["pnmpca-fit", "-k", count, *partial, "-o", path, source], check=True)
    elif path.suffix == ".key":
        source = ensure(path.with_suffix(".pnm" if data(name).ndim == 4 else ".npy"))
        subprocess.run(["pnmshred", "--key", path, "-o", os.devnull, source], check=True)
    elif path.suffix == ".pickle":
        path.write_bytes(pickle.dumps(model_of(name)))
    elif path.suffix == ".files":
        path.mkdir()
        for i, image in enumerate(data(name)[:5000]):
            formats.write(path / f"{i:04}.pnm", image[None])
    else:
        unfinished = path.with_stem("unfinished")
        formats.write(unfinished, data(name))
        unfinished.rename(path)


def ensure(path: Path) -> Path:
    if not path.exists():
        make(path)
    return path
