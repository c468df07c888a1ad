"""Times the filters on PATH beside their peers, checks each answer, and prints Markdown tables."""

import argparse
import hashlib
import os
import re
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import formats
import inputs
import jobs
import numpy as np
from jobs import Job

PEERS = Path(__file__).resolve().with_name("peers.py")
INPUT_NAME = re.compile(r"[\w-]+\.(?:pnm|npy|txt|pca|part|key|pickle|files)\b")
REPEATS = 5
ENOUGH_SECONDS = 3
SETTLE_SECONDS = 0.15  # idle OpenBLAS threads spin for 0.1 s


@dataclass(frozen=True)
class Result:
    job: Job
    ours: float
    call: float
    script: float
    peak_mb: float
    right: bool

    def ratios(self) -> str:
        ratios = (self.call / self.ours, self.script / self.ours)
        return " / ".join(ratio_text(r) for r in ratios)


def ratio_text(ratio: float) -> str:
    return f"{ratio:.0f}" if ratio >= 10 else f"{ratio:.1f}" if ratio >= 0.1 else "<0.1"


def words_of(command: str) -> list[str]:
    """A shell would add a millisecond, which is much of a small job."""
    return ["sh", "-c", command] if re.search(r"[|*]", command) else shlex.split(command)


def best_time(command: str, output: Path, environment: dict[str, str]) -> float:
    times: list[float] = []
    time.sleep(SETTLE_SECONDS)
    while len(times) < 2 or (
        sum(times) < ENOUGH_SECONDS and len(times) < (20 if min(times) < 0.02 else REPEATS)
    ):
        output.unlink(missing_ok=True)
        with output.open("wb") as out:
            start = time.perf_counter()
            subprocess.run(words_of(command), stdout=out, env=environment, check=True)
            times.append(time.perf_counter() - start)
    return min(times)


def peak_mb(command: str, environment: dict[str, str]) -> float:
    """Of the largest process, in a pipe."""
    timed = ["/usr/bin/time", "-f", "%M", "-o", "peak", *words_of(command)]
    subprocess.run(timed, stdout=subprocess.DEVNULL, env=environment, check=True)
    return int(Path("peak").read_text()) * 1024 / 1e6


def run_peer(
    peer: str, output: Path, repeats: int, environment: dict[str, str]
) -> tuple[float, float]:
    """The seconds of the call alone, and of the whole script."""
    if peer.startswith("$ "):
        return (best_time(peer[2:], output, environment),) * 2
    start = time.perf_counter()
    command = [sys.executable, "-W", "ignore", PEERS, str(repeats), output, *peer.split()]
    call, repeating = map(float, subprocess.check_output(command, env=environment).split())
    return call, time.perf_counter() - start - repeating


def is_right(job: Job, ours: Path, theirs: Path) -> bool:
    answer = job.answer.replace("{}", str(ours)) or f"cat {ours}"
    subprocess.run(f"({answer}) | pnmvec -q -o answer.npy", shell=True, check=True)
    found = np.load("answer.npy").ravel().astype(float)
    if job.least is not None:
        return found[0] >= job.least
    if job.exact:
        theirs = Path(f"exact-{hashlib.sha256(job.exact.encode()).hexdigest()[:16]}.npy")
        if not theirs.exists():
            run_peer(job.exact, theirs, 1, dict(os.environ))
    expected = formats.read(theirs).ravel().astype(float)
    misses = np.abs(found - expected)
    if job.output == "pnm":  # a value that lies halfway may round either way
        return misses.max() <= 1 and np.mean(misses > 0) < 1e-4
    return misses.max() <= job.tolerance * np.abs(expected).max()


def measure(job: Job) -> Result:
    for name in INPUT_NAME.findall(f"{job.ours} {job.peer} {job.exact} {job.answer}"):
        inputs.ensure(Path(name))
    environment = os.environ | job.environment
    ours, theirs = Path("ours.out"), Path(f"theirs.{job.output}")
    call, script = run_peer(job.peer, theirs, REPEATS, environment)
    seconds = best_time(job.ours, ours, environment)
    result = Result(
        job, seconds, call, script, peak_mb(job.ours, environment), is_right(job, ours, theirs)
    )
    verdict = "" if result.right else "  WRONG ANSWER"
    print(
        f"{job.title} {job.way}: {seconds:.4f} s, {result.peak_mb:.0f} MB,",
        f"{result.ratios()}{verdict}",
        file=sys.stderr,
    )
    return result


def print_table(header: list[str], lines: list[list[str]]) -> None:
    if lines:
        for cells in [header, ["---"] * len(header), *lines]:
            print("|", " | ".join(cells), "|")
        print()


def cells_of(result: Result) -> dict[str, str]:
    job = result.job
    return {
        "Job": job.title,
        "Peer": job.peer_title(),
        "Ours (s)": f"{result.ours:.3f}",
        "Peer's call (s)": f"{result.call:.3f}",
        "Ratio": ratio_text(result.call / result.ours),
        **({"Aim": f"{job.target:g}"} if job.target else {}),
        "Whole job": ratio_text(result.script / result.ours),
        "Peak (MB)": f"{result.peak_mb:.0f}",
    }


def print_jobs(results: list[Result]) -> None:
    lines = [cells_of(result) for result in results]
    if lines:
        print_table(list(lines[0]), [list(line.values()) for line in lines])


def print_filters(results: list[Result]) -> None:
    """The worst first."""
    ways = [way for way, *_ in jobs.WAYS]
    lines = []
    for title in dict.fromkeys(
        r.job.title for r in sorted(results, key=lambda r: r.script / r.ours)
    ):
        own = {r.job.way: r for r in results if r.job.title == title}
        cells = [own[way].ratios() if way in own else "" for way in ways]
        lines.append([f"`{title}`", *cells, f"{max(r.peak_mb for r in own.values()):.0f}"])
    print_table(["Filter", *ways, "Peak (MB)"], lines)


def print_machine() -> None:
    from threadpoolctl import threadpool_info

    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    said = subprocess.run(
        ["pnmpca-fit", "-v"], input="1\n2\n", capture_output=True, text=True
    ).stderr
    kernels = ", ".join(re.findall(r"kernel:? (\w+)", said))
    print(f"{cpu[1] if cpu else 'CPU'}, {len(os.sched_getaffinity(0))} cores.")
    print(f"Our kernels, for BLAS and for 8-bit products: {kernels}.")
    for pool in threadpool_info():
        print(f"numpy {np.__version__}: OpenBLAS {pool['version']}, {pool.get('architecture')}.")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the inputs are kept; about 2 GB")
    parser.add_argument("pattern", nargs="?", default="", help="run only the jobs that match")
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    os.chdir(arguments.folder)
    print_machine()
    right = True
    for group, show in [
        (jobs.TARGETS, print_jobs),
        (jobs.SHAPES, print_jobs),
        (jobs.every_filter(), print_filters),
    ]:
        results = [
            measure(job) for job in group if re.search(arguments.pattern, f"{job.title} {job.way}")
        ]
        show(results)
        right &= all(result.right for result in results)
    sys.exit(not right)


if __name__ == "__main__":
    main()
