#!/usr/bin/python3
"""Times hdsim beside NumPy and scikit-learn on one core, and checks that their answers agree."""

import argparse
import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import baselines
import numpy as np
from baselines import Array, Kernel
from sklearn.linear_model import Perceptron  # type: ignore
from sklearn.neural_network import MLPClassifier  # type: ignore
from sklearn.svm import SVC  # type: ignore
from threadpoolctl import threadpool_info, threadpool_limits  # type: ignore

ID_LEVEL = ("model.encoder=id-level", "model.dimensions=10000")
SMALL_BLOCKS = (8, 32, 128)
LARGE_BLOCKS = (32, 256, 2048)
PROCESS_TRIALS = 200
# Each library reads its variable when it is loaded.
AVX2_ALONE = {
    "HDSIM_SIMD": "avx2",
    "OPENBLAS_CORETYPE": "Haswell",
    "NPY_DISABLE_CPU_FEATURES": "AVX512F AVX512CD AVX512_SKX AVX512_CLX AVX512_CNL AVX512_ICL",
}

Arrays = dict[str, Array]


@dataclass(frozen=True)
class Bench:
    program: Path
    keys: Sequence[str]
    budget_s: float

    def hdsim(self, work: str, *keys: str) -> Arrays:
        """Times hdsim, and gives its inputs, answers and times."""
        with tempfile.TemporaryDirectory() as folder:
            command = [str(self.program), work, folder, str(self.budget_s), *self.keys, *keys]
            if status := subprocess.run(command, check=False).returncode:
                sys.exit(status)
            return {path.stem: np.load(path) for path in Path(folder).glob("*.npy")}

    def process_time(self, *keys: str) -> float:
        """The CPU time of a whole `hdsim run`, from reading the data to writing the report."""
        settings = [f"--set={key}" for key in (*self.keys, *keys, "goal.fresh_seeds=0")]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(
                [
                    self.program.parents[1] / "hdsim",
                    "run",
                    "-",
                    "--jobs=1",
                    f"-o{folder}",
                    *settings,
                ],
                input=b"seed: 1",
                stdout=subprocess.DEVNULL,
                env=os.environ | {"HDSIM_CACHE": "off"},
                check=True,
            )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def least_time(self, work: Callable[[], object]) -> float:
        deadline = time.process_time() + self.budget_s
        least = math.inf
        while least == math.inf or time.process_time() < deadline:
            start = time.process_time()
            work()
            least = min(least, time.process_time() - start)
        return least

    def numpy(self, kernel: Kernel, rows: Array, blocks: Sequence[int]) -> float:
        """Seconds a row, at whichever size of block suits the kernel best."""

        def in_blocks(size: int) -> None:
            for first in range(0, len(rows), size):
                kernel(rows[first : first + size])

        return min(self.least_time(partial(in_blocks, size)) for size in blocks) / len(rows)


@dataclass(frozen=True)
class Row:
    work: str
    hdsim: Arrays
    numpy_s: float
    agree: bool
    target: float | None = None

    def __str__(self) -> str:
        item_s = self.hdsim["item_s"].item()
        ratio = self.numpy_s / item_s
        target = (
            f"{self.target}x" + (" missed" if ratio < self.target else "") if self.target else ""
        )
        return (
            f"{self.work:<42}{1 / item_s:>11,.0f}{item_s / self.hdsim['cycle_s'].item():>10,.0f}"
            f"{1 / self.numpy_s:>11,.0f}{ratio:>7.1f}x  {'yes' if self.agree else 'NO':<6}{target}"
        )


def locality(bench: Bench) -> Iterator[Row]:
    run = bench.hdsim("encode")
    for work, make, target in (
        ("Locality encode, D = 4,000", baselines.locality_by_prefix_sums, 20),
        ("  NumPy written for this one window", baselines.locality_by_shifted_sums, None),
    ):
        encode = make(run["signs"])
        agree = np.array_equal(encode(run["features"]), run["encoded"] > 0)
        yield Row(work, run, bench.numpy(encode, run["features"], SMALL_BLOCKS), agree, target)


def id_level(bench: Bench) -> Iterator[Row]:
    run = bench.hdsim("encode", *ID_LEVEL)
    encode = baselines.id_level(run["ids"], run["levels"])
    features = run["features"][:64]
    agree = np.array_equal(encode(features), run["encoded"][: len(features)])
    yield Row("ID-level encode, D = 10,000", run, bench.numpy(encode, features, (8,)), agree, 25)


def dense(bench: Bench) -> Iterator[Row]:
    run = bench.hdsim("encode", "model.encoder=dense")
    encode = baselines.dense(run["projection"])
    features = run["features"].astype(np.float32)
    agree = np.array_equal(encode(features), run["encoded"] > 0)
    yield Row(
        "Dense encode, D = 4,000", run, bench.numpy(encode, features, LARGE_BLOCKS), agree, 2.5
    )


def search(bench: Bench) -> Iterator[Row]:
    run = bench.hdsim("search", "model.bits=8")
    predict = baselines.cosine_search(run["classes"])
    queries = run["queries"].astype(np.float32)
    agree = np.array_equal(predict(queries), run["predictions"])
    yield Row(
        "8-bit cosine search, D = 4,000",
        run,
        bench.numpy(predict, queries, LARGE_BLOCKS),
        agree,
        2.5,
    )


def replays_alike(memory: baselines.FaultyMemory, run: Arrays) -> bool:
    """Whether hdsim's flips give NumPy the same predictions, and both draw as many as expected."""
    for query, mask in enumerate(run["masks"]):
        flips = np.unpackbits(mask, bitorder="little").nonzero()[0]
        if memory.predict(np.array([query]), flips)[0] != run["predictions"][query]:
            return False
    a_read = memory.cells * memory.rate
    reads = math.ceil(1e4 / a_read)
    counts = ((run["flips"].item(), len(run["queries"])), (memory.draw(reads).size, reads))
    return all(abs(drawn - n * a_read) < 5 * math.sqrt(n * a_read) for drawn, n in counts)


def faults(bench: Bench) -> Iterator[Row]:
    for rate, target, batched in (
        ("1e-7", 50, 2),
        ("1e-5", 20, 6),
        ("1e-3", 16, 0),
        ("1e-1", 20, 0),
    ):
        run = bench.hdsim("faults", *ID_LEVEL, "model.bits=32", f"memory.ber={rate}")
        memory = baselines.FaultyMemory(run["classes"], run["queries"], float(rate))
        agree = replays_alike(memory, run)
        a_read = memory.cells * memory.rate
        rows = np.arange(min(len(run["queries"]), math.ceil(1e6 / a_read)))
        seconds = bench.numpy(memory.infer, rows, (1,))
        yield Row(f"Faulty inference, 32 bits, rate {rate}", run, seconds, agree, target)
        if batched:
            seconds = bench.numpy(memory.infer, rows, LARGE_BLOCKS)
            yield Row("  NumPy drawing for many queries at once", run, seconds, agree, batched)


def process(bench: Bench) -> Iterator[Row]:
    """NumPy is timed on the inferences alone."""
    keys = (*ID_LEVEL, "model.bits=32", "memory.ber=1e-3", "memory.protection=bit-mask")
    run = bench.hdsim("faults", *keys)
    memory = baselines.FaultyMemory(run["classes"], run["queries"], 1e-3, masks_bits=True)
    trials = PROCESS_TRIALS if bench.budget_s > 0 else 1
    inferences = trials * len(run["queries"])
    run["item_s"] = np.array(bench.process_time(*keys, f"trials={trials}") / inferences)
    seconds = bench.numpy(memory.infer, np.arange(min(len(run["queries"]), 120)), (1,))
    yield Row(
        "At 1e-3 with bit masking, a whole process", run, seconds, replays_alike(memory, run), 12
    )


def platform(bench: Bench) -> Iterator[Row]:
    run = bench.hdsim("platform", "model.bits=1")
    predict = baselines.one_bit_inference(run["signs"], run["classes"])
    agree = np.array_equal(predict(run["features"]), run["predictions"])
    seconds = bench.numpy(predict, run["features"], SMALL_BLOCKS)
    yield Row("Inference through the TLM platform, 1 bit", run, seconds, agree, 3)


def compare_classifiers(bench: Bench) -> None:
    """ReHD's Table I. hdsim's times include encoding."""

    def show(name: str, correct: Array, train_s: float, item_s: float) -> None:
        print(
            f"{name:<42}{correct.mean():>11.1%}{train_s * 1e3:>13,.0f}{item_s * 1e6:>16,.1f}",
            flush=True,
        )

    print(f"\n{'Classifier':<42}{'Accuracy':>11}{'Training, ms':>13}{'Test sample, us':>16}")
    for name, keys in (
        ("HD, 1 bit", ["model.bits=1"]),
        ("HD, 8 bits", ["model.bits=8"]),
        ("HD, 2 bits, margin 0.05", ["model.bits=2", "model.margin=0.05"]),
    ):
        run = bench.hdsim("classifier", *keys)
        show(name, run["predictions"] == run["labels"], run["train_s"].item(), run["item_s"].item())

    train, test = (run[key].astype(np.float32) / 128 for key in ("train_features", "features"))

    def measure(name: str, model: SVC | Perceptron | MLPClassifier) -> None:
        train_s = bench.least_time(lambda: model.fit(train, run["train_labels"]))
        test_s = bench.least_time(lambda: model.predict(test))
        show(name, model.predict(test) == run["labels"], train_s, test_s / len(test))

    measure("SVM", SVC())
    measure("Perceptron", Perceptron(random_state=1))
    measure("MLP", MLPClassifier(random_state=1))


KERNELS = {
    "locality": locality,
    "id-level": id_level,
    "dense": dense,
    "search": search,
    "faults": faults,
    "process": process,
    "platform": platform,
}


def rerun(simd: str, variables: dict[str, str]) -> int:
    command = [sys.executable, "-B", *sys.argv, f"--simd={simd}"]
    return abs(subprocess.run(command, env=os.environ | variables, check=False).returncode)


def main() -> int:
    parts = [*KERNELS, "classifiers"]
    built = Path(__file__).resolve().parents[1] / "build/bench/hdsim_bench"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="the parts to run")
    parser.add_argument(
        "--seconds", type=float, default=0.5, help="CPU time to spend on each timing"
    )
    parser.add_argument(
        "--synthetic", type=int, metavar="N", help="N generated samples, for want of ISOLET"
    )
    parser.add_argument("--program", type=Path, default=built, help="hdsim_bench, if not in build/")
    parser.add_argument(
        "--simd",
        choices=["widest", "avx2"],
        help="the instructions to use; by default each in turn",
    )
    options = parser.parse_args()
    if not options.simd and "avx512f" in Path("/proc/cpuinfo").read_text():
        return max(rerun("widest", {}), rerun("avx2", AVX2_ALONE))
    if options.simd == "avx2" and not AVX2_ALONE.items() <= os.environ.items():
        return rerun("avx2", AVX2_ALONE)
    if not options.program.is_file():
        parser.error(f"{options.program} is not built; run scripts/build")
    data = "dataset.name=isolet"
    if options.synthetic:
        data = f"dataset.synthetic={{features: 617, classes: 26, samples: {options.synthetic}}}"
    bench = Bench(options.program, [data], options.seconds)

    threadpool_limits(1)
    kernels = {
        pool["architecture"] for pool in threadpool_info() if pool["internal_api"] == "openblas"
    }
    blas = ", ".join(kernels) or "none, so BLAS is slow"
    print(f"\nSIMD: {options.simd or 'widest'}. NumPy {np.__version__}, OpenBLAS kernels: {blas}\n")
    print(f"{'Work':<42}{'hdsim /s':>11}{'cycles':>10}{'NumPy /s':>11}{'Ratio':>8}  Agree Target")
    agree = True
    for name in options.only:
        for row in KERNELS[name](bench) if name in KERNELS else ():
            print(row, flush=True)
            agree &= row.agree
    if "classifiers" in options.only:
        compare_classifiers(bench)
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
