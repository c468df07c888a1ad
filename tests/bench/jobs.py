"""What is timed: the main jobs, then awkward shapes, then every filter through every way in."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Job:
    title: str
    ours: str  # a shell command that writes to standard output
    peer: str  # a function of peers.py and its arguments; or "$ " and a shell command
    output: str = "npy"  # the kind of file that both write
    # The check. `answer` turns our output, as {}, into numbers. They are within `tolerance`,
    # relative to the greatest, of what `exact` or else the peer gives; or the first is at `least`.
    answer: str = ""
    exact: str = ""
    tolerance: float = 1e-9
    least: float | None = None
    target: float | None = None
    environment: dict[str, str] = field(default_factory=dict)
    way: str = ""  # the column in the table of all filters

    def peer_title(self) -> str:
        name = self.peer.removeprefix("$ ").split()[0]
        return PEER_TITLES.get(name, f"`{name}`")


PEER_TITLES = {
    "fit": "`PCA.fit`",
    "encode": "`PCA.transform`",
    "encode_to_text": "the same, and `savetxt`",
    "read_mean": "`pandas.read_csv`",
    "low_rank": "`randomized_svd`",
    "spectral_order": "a dense numpy eigenmap",
    "seriation": "R's `dist` and TSP",
    "nearest": "`faiss.knn`",
    "probe": "`LogisticRegression`",
    "smoothed_covariance": "`PCA` and `numpy.cov`",
}
VARIANCES = "pnmpca-show {} | pnmvec --drop 1,3,4"


def fit(title: str, ours: str, peer: str, **more: object) -> Job:
    return Job(
        title, ours, f"fit {peer}", answer=VARIANCES, exact=f"exact_variances {peer}", **more
    )


def low_rank(title: str, ours: str, peer: str, **more: object) -> Job:
    return Job(title, ours, f"low_rank {peer}", exact=f"exact_low_rank {peer}", **more)


def nearest(title: str, ours: str, peer: str, **more: object) -> Job:
    # faiss works in floats, and cancels.
    return Job(title, ours, f"nearest {peer}", answer="pnmvec --drop 1 {}", tolerance=2e-2, **more)


def ordering(title: str, options: str, name: str, peer: str, least: float, target: float) -> Job:
    return Job(
        title,
        f"pnmeigenorder {options} {name}-shredded.pnm",
        f"{peer} {name}-shredded.pnm",
        "pnm",
        f"pnmorderscore {name}.pnm {{}}",
        least=least,
        target=target,
    )


FASHION = fit(
    "fit, Fashion-MNIST 60000×784, k=50", "pnmpca-fit -k 50 fashion.pnm", "fashion.pnm 50"
)
KERNEL = "pnmkron --kernel '1 4 6 4 1'"
SQUARE = ";".join(",".join(str(a * b) for a in (1, 4, 6, 4, 1)) for b in (1, 4, 6, 4, 1))

TARGETS = [
    replace(FASHION, target=3),
    fit("fit, 400 faces of 92×112, k=50", "pnmpca-fit -k 50 faces.pnm", "faces.pnm 50", target=2),
    fit(
        "fit, 5000 crops of 224×224×3, k=50",
        "pnmpca-fit -k 50 crops.pnm",
        "crops.pnm 50 float32",
        target=2,
    ),
    Job(
        "encode 60000×784 to 50, to .npy",
        "pnmpca-encode --to npy fashion.pca fashion.pnm",
        "encode fashion.pickle fashion.pnm",
        target=1.5,
    ),
    Job(
        "encode 60000×784 to 50, to text",
        "pnmpca-encode fashion.pca fashion.pnm",
        "encode_to_text fashion.pickle fashion.pnm",
        target=5,
    ),
    Job(
        "read 60000×50 of 17-digit text",
        "pnmstat --mean shifted.txt",
        "read_mean shifted",
        target=3,
    ),
    low_rank(
        "rank 100 of 3840×3072 colour",
        "pnmsvd -k 100 large.pnm",
        "large.pnm 100",
        output="pnm",
        target=2,
    ),
    ordering(
        "spectral ordering, 768×512 colour", "--method spectral", "medium", "spectral_order", 0.1, 3
    ),
    ordering("default ordering, 768×512 colour", "", "medium", "seriation", 0.98, 5),
    ordering("default ordering, 3840×3072 colour", "", "large", "spectral_order", 0.98, 3),
    nearest(
        "nearest neighbour of 10000 among 60000×784",
        "pnmknn --to npy fashion.pnm fashiontest.pnm",
        "fashion.pnm fashiontest.pnm",
        target=3,
    ),
    Job(
        "linear probe, 60000×50, 10 classes",
        "pnmprobe --labels fashion-classes.txt fashion-white.npy",
        "probe fashion-classes.txt fashion-white.npy",
        answer="pnmaffine --score --labels fashion-classes.txt {} fashion-white.npy",
        least=0.835,
        target=2,
    ),
    Job(
        "shred 3840×3072 colour",
        "pnmshred large.pnm",
        "$ pamshuffle -column large.pnm",
        "pnm",
        "pnmshred --key shred.order large.pnm >/dev/null; pnmpermute --inverse shred.order {}",
        "vectorise large.pnm",
        target=2,
    ),
    Job(
        "permute 3840×3072 colour",
        "pnmpermute large.key large.pnm",
        "$ pamshuffle -column large.pnm",
        "pnm",
        exact="permute large.key large.pnm",
        target=2,
    ),
    Job(
        "5×5 kernel on 3840×3072 colour",
        f"{KERNEL} large.pnm",
        f"$ pnmconvol -quiet -normalize -matrix='{SQUARE}' large.pnm",
        "pnm",
        exact="blur large.pnm",
        target=2,
    ),
]

SHAPES = [
    replace(
        FASHION, title="fit, Fashion-MNIST, from a pipe", ours="cat fashion.pnm | pnmpca-fit -k 50"
    ),
    replace(
        FASHION,
        title="fit, Fashion-MNIST, through pnmvec",
        ours="pnmvec fashion.pnm | pnmpca-fit -k 50",
    ),
    replace(FASHION, title="fit, Fashion-MNIST, one thread", environment={"OMP_NUM_THREADS": "1"}),
    replace(FASHION, title="fit, Fashion-MNIST, VNNI masked", environment={"EIGENPNM_CPU": "avx2"}),
    replace(
        FASHION,
        title="fit, Fashion-MNIST, portable kernel",
        environment={"EIGENPNM_CPU": "portable"},
    ),
    fit("fit, 1000003×9, k=3", "pnmpca-fit -k 3 tall.pnm", "tall.pnm 3"),
    fit("fit, 61 frames of 641×359×3, k=5", "pnmpca-fit -k 5 wide.pnm", "wide.pnm 5"),
    fit("fit, 5000 files of 27×23, k=20", "pnmpca-fit -k 20 bytes.files/*", "bytes.files 20"),
    Job(
        "four filters: vec, encode, decode, stat",
        "pnmvec bytes.pnm | pnmpca-encode bytes.pca | "
        "pnmpca-decode --to text bytes.pca | pnmstat --covariance",
        "smoothed_covariance bytes.pickle bytes.pnm",
    ),
]

# A way in: its name, a set of rows, one image or table, and the ending of their files.
WAYS = [
    ("8-bit file", "bytes", "picture", "pnm"),
    ("8-bit pipe", "bytes", "picture", "pnm"),
    ("16-bit file", "words", "deep", "pnm"),
    ("real .npy", "reals", "table", "npy"),
    ("real text", "reals", "table", "txt"),
    ("small", "tiny", "icon", "pnm"),
]


def jobs_on_rows(name: str, ending: str) -> Iterator[Job]:
    """The main input comes last in each command."""
    x, some, k = f"{name}.{ending}", f"{name}-some.{ending}", 5 if name == "tiny" else 20
    form = "txt" if ending == "txt" else "npy"
    to = "" if form == "txt" else "--to npy"
    model, pickled, basis = f"{name}.pca", f"{name}.pickle", f"{name}-basis.npy"
    codes, first, classes = f"{name}-codes.{form}", f"{name}-first.{ending}", f"{name}-classes.txt"
    for title, arguments, peer in [
        ("pnmvec", x, f"vectorise {x}"),
        ("pnmpca-encode", f"{model} {x}", f"encode {pickled} {x}"),
        ("pnmpca-decode", f"--raw {model} {codes}", f"decode {pickled} {codes}"),
        ("pnmpca-residual", f"{model} {x}", f"residual {pickled} {x}"),
        ("pnmpca-show", f"--components {model}", f"show {pickled}"),
        ("pnmstat --mean", x, f"mean {x}"),
        ("pnmstat --covariance", x, f"covariance {x}"),
        ("pnmdist", f"{first} {x}", f"distance {first} {x}"),
        ("pnmaffine", f"{basis} {x}", f"affine {basis} {x}"),
        ("pnmlstsq", f"{basis} {x}", f"least_squares {basis} {x}"),
    ]:
        yield Job(title, f"{title} {to or '--to text'} {arguments}", peer, form)
    yield Job("pnmunvec", f"pnmunvec --range stretch {codes}", f"draw {codes}", "pnm")
    yield fit("pnmpca-fit", f"pnmpca-fit -k {k} {x}", f"{x} {k}")
    yield fit("pnmpca-merge", f"pnmpca-merge {name}.part", f"{x} {k}")
    yield nearest("pnmknn", f"pnmknn {to} {some} {x}", f"{some} {x}", output=form)
    yield Job(
        "pnmprobe",
        f"pnmprobe --labels {classes} {codes}",
        f"probe {classes} {codes}",
        answer=f"pnmaffine --score --labels {classes} {{}} {codes}",
        least=0.4,
    )
    yield Job(
        "pnmeigenmap",
        f"pnmeigenmap -k 10 -m 2 {to} {some}",
        f"sparse_eigenmap {some}",
        answer="pnmstat --std {}",
        least=1e-6,
    )
    yield Job(
        "pnmplot",
        f"pnmplot -x 1 -y 2 {codes}",
        f"scatter_plot {codes}",
        answer="pngtopam {} | pamsumm -brief -mean",
        least=128,
    )


def jobs_on_a_sheet(name: str, ending: str) -> Iterator[Job]:
    x, shredded = f"{name}.{ending}", f"{name}-shredded.{ending}"
    to = "--to npy" if ending == "npy" else ""
    scored = f"pnmorderscore {x} {{}}"
    yield low_rank("pnmsvd -k 30", f"pnmsvd -k 30 {to} {x}", f"{x} 30", output=ending)
    yield Job("pnmsvd", f"pnmsvd {x}", f"spectrum {x}", answer="pnmvec --drop 1,2,4,5 {}")
    yield Job("pnmkron --kernel", f"{KERNEL} {to} {x}", f"blur {x}", ending)
    yield Job(
        "pnmshred", f"pnmshred {to} {x}", f"shred {x}", ending, exact=f"permute {name}.key {x}"
    )
    yield Job("pnmpermute", f"pnmpermute {to} {name}.key {x}", f"permute {name}.key {x}", ending)
    yield Job(
        "pnmeigenorder",
        f"pnmeigenorder {to} {shredded}",
        f"spectral_order {shredded}",
        ending,
        scored,
        least=0.8,
    )
    yield Job(
        "pnmorderscore",
        f"pnmorderscore {x} {shredded}",
        f"score {x} {shredded}",
        answer="pnmvec --drop 2-4 {}",
    )


def every_filter() -> Iterator[Job]:
    for way, rows, sheet, ending in WAYS:
        for job in [*jobs_on_rows(rows, ending), *jobs_on_a_sheet(sheet, ending)]:
            command, _, source = job.ours.rpartition(" ")
            ours = f"cat {source} | {command} -" if "pipe" in way else job.ours
            yield replace(job, ours=ours, way=way)
