"""Times whole studies: the shipped campaigns, and how cost grows with a study's size.

Usage: python3 bench/studies.py [NAME...]. The campaigns need ISOLET and MNIST in the data folder.
With HDSIM_BEFORE set to another checkout that is built, `figure` and `design-space` run in both.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]


@dataclass
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float  # Of the largest process; workers share most of their parent's memory.

    def __str__(self) -> str:
        return f"{self.wall_s:.1f} s, {self.cpu_s:.1f} s of CPU, {self.peak_mb:.0f} MB"


def measure(
    study: str,
    *settings: str,
    jobs: int = 2,
    command: str = "run",
    source: Path = SOURCE,
    cache: str = "off",
) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        words = [
            str(source / "build/hdsim"),
            command,
            str(source / f"configs/studies/{study}.yaml"),
        ]
        words.append(f"--jobs={jobs}")
        words += [f"--set={setting}" for setting in settings]
        start = time.monotonic()
        process = subprocess.Popen(
            words, cwd=folder, stdout=subprocess.DEVNULL, env=os.environ | {"HDSIM_CACHE": cache}
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall_s = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, words)
    return Cost(wall_s, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def beside_earlier(study: str) -> str:
    now = measure(study)
    if "HDSIM_BEFORE" not in os.environ:
        return str(now)
    before = measure(study, source=Path(os.environ["HDSIM_BEFORE"]).resolve())
    return f"{now}; before, {before}: {now.cpu_s / before.cpu_s:.2f} of the CPU time"


def second_call() -> str:
    with tempfile.TemporaryDirectory() as cache:
        first, second = (
            measure("voltage-by-protection", "sweep={}", f"memory.voltage={volts}", cache=cache)
            for volts in (0.60, 0.58)
        )
    wall, cpu = second.wall_s / first.wall_s, second.cpu_s / first.cpu_s
    return f"{first}; then {second}: {wall:.3f} of the time, {cpu:.3f} of the CPU time"


def two_jobs() -> str:
    """A run without faults has all but the trials, so taking it away leaves them."""
    study = ("voltage-by-protection", "goal.fresh_seeds=0")
    trials_s = [
        measure(*study, "trials=4", jobs=jobs).wall_s
        - measure(*study, "trials=1", "memory.voltage=0.8", jobs=jobs).wall_s
        for jobs in (1, 2)
    ]
    return (
        f"{trials_s[0]:.1f} s on one, {trials_s[1]:.1f} s on two: {trials_s[0] / trials_s[1]:.2f}x"
    )


def growth(small: str, large: str) -> str:
    base = ["sweep={}", "memory.voltage=0.45", "trials=5", "model.epochs=3"]
    base += ["dataset={synthetic: {features: 600, classes: 26, samples: 8000}}"]
    before, after = (measure("first", *base, size) for size in (small, large))
    return (
        f"{after.wall_s / before.wall_s:.1f}x the time, "
        f"{after.peak_mb / before.peak_mb:.1f}x the memory ({after})"
    )


def voltages(count: int) -> str:
    return (
        f"sweep.memory.voltage={{from: 0.5, to: {0.6 - 0.1 / count:.7f}, step: {0.1 / count:.7f}}}"
    )


BENCHMARKS: dict[str, Callable[[], object]] = {
    "first": lambda: measure("first"),
    "figure": lambda: beside_earlier("voltage-by-protection"),
    "again": second_call,
    "jobs": two_jobs,
    "yield": lambda: measure("yield"),
    "design-space": lambda: beside_earlier("design-space"),
    "mnist": lambda: measure("voltage-by-protection", "sweep={}", "dataset.name=mnist"),
    "samples": lambda: growth("dataset.synthetic.samples=8000", "dataset.synthetic.samples=80000"),
    "dimensions": lambda: growth("model.dimensions=4000", "model.dimensions=40000"),
    "points": lambda: growth(voltages(100), voltages(1000)),
    "replicates": lambda: growth("replicates=3", "replicates=30"),
    "check": lambda: measure("yield", voltages(100_000), command="check"),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"{name}: {BENCHMARKS[name]()}", flush=True)
