"""Files as a Python user would read and write them."""

import re
from pathlib import Path

import numpy as np

Array = np.ndarray


def read(path: Path) -> Array:
    """Images come as N x H x W x C, and tables as they are."""
    if path.suffix == ".npy":
        return np.load(path)
    if path.suffix == ".txt":
        if path.stat().st_size < 1 << 20:
            return np.loadtxt(path, ndmin=2)
        import pandas

        return pandas.read_csv(path, sep=" ", header=None, comment="#").to_numpy()
    raw = path.read_bytes()
    header = re.match(rb"P([56])\s(\d+)\s(\d+)\s(\d+)\s", raw)
    magic, width, height, maxval = map(int, header.groups())
    shape = (height, width, 1 if magic == 5 else 3)
    sample = "u1" if maxval < 256 else ">u2"
    images = np.frombuffer(raw, [("header", f"V{header.end()}"), ("raster", sample, shape)])
    return images["raster"].astype(sample.lstrip(">"))


def write(path: Path, values: Array) -> None:
    if path.suffix == ".npy":
        np.save(path, values)
    elif path.suffix == ".txt":
        whole = values.dtype.kind in "iu"
        np.savetxt(path, values.reshape(len(values), -1), "%d" if whole else "%.17g")
    else:
        _, height, width, depth = values.shape
        maxval = np.iinfo(values.dtype).max
        header = f"P{5 if depth == 1 else 6}\n{width} {height}\n{maxval}\n".encode()
        with path.open("wb") as out:
            for image in values.astype(values.dtype.newbyteorder(">")):
                out.write(header + image.tobytes())
