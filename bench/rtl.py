"""Holds the platform to the RTL on seeded random designs. Exits with 1 if any differs.

Each design runs under `engine: fast` and `engine: rtl`, which must give the same predictions,
flips, cycles and counts. Its export must be silent under Verilator's lint.
"""

import argparse
import csv
import json
import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

Study = dict[str, object]

EXACT = [
    "status",
    "predictions_hash",
    "flips",
    "flips_masked",
    "flips_corrected",
    "flips_detected",
    "alarms",
]
# A cycle is a whole number of picoseconds here, so these differ only by the rounding of a mean.
TIMED = ["latency_s", "latency_median_s", "latency_p99_s", "throughput_hz", "dynamic_energy_j"]
ENCODERS = ["locality", "banded", "id-level", "patch"]
PROTECTIONS = ["secded", "bit-mask", "parity", "word-mask", "none"]


def random_model(number: int, draw: random.Random, image: list[int]) -> Study:
    encoder = ENCODERS[number % len(ENCODERS)]
    model: Study = {
        "encoder": encoder,
        "dimensions": draw.choice([draw.randint(9, 60), draw.randint(61, 300)]),
        "bits": draw.choice([1, 1, 2, 3, 5, 8, 13, 32]),
        "epochs": 1,
        "prune.fraction": draw.choice([0, 0, 0.3, 0.6]),
        "similarity": draw.choice(["cosine", "cosine", "dot"]),
    }
    if encoder == "id-level":
        model |= {
            "levels": draw.randint(2, 40),
            "binarize": draw.random() < 0.3,
            "encoded_bits": draw.choice(["auto", 3]),
        }
    else:
        model["window"] = draw.randint(1, min(image) if encoder == "patch" else 19)
    return model


def random_memory(number: int, draw: random.Random) -> Study:
    return {
        "protection": PROTECTIONS[number % len(PROTECTIONS)],
        "ecc_bits": draw.choice(["word", 11, 32, 64, 200]),
        "coverage": draw.choice([1, 0.8]),
        "norms": draw.choice(["read", "stored"]),
        "ber": draw.choice([0.005, 0.03]),
        "faults": draw.choice([["transient"], ["permanent"], ["transient", "defect"]]),
        "defect.shape": draw.choice(["cell", "row", "column"]),
        "sites": draw.choice([["classes"], ["classes"], ["classes", "items", "query"]]),
    }


def random_platform(draw: random.Random) -> Study:
    """Shallow FIFOs, slow searches and a DMA that takes one prediction at a time push back."""
    return {
        "input": "stream",
        "encoder.lanes": draw.choice([draw.randint(1, 12), draw.randint(13, 150)]),
        "encoder.pipeline_cycles": draw.randint(3, 6),
        "memory.banks": draw.randint(1, 5),
        "memory.ports": draw.randint(1, 2),
        "memory.port_bits": draw.choice([7, 16, 36, 64]),
        "memory.packing": draw.choice(["dense", "aligned"]),
        "memory.interleave": draw.randint(1, 3),
        "memory.latency_cycles": draw.randint(1, 3),
        "guard.latency_cycles": draw.randint(0, 2),
        "guard.code_cycles": draw.randint(0, 2),
        "search.lanes": draw.choice(["auto", draw.randint(1, 9), draw.randint(10, 90)]),
        "search.pipeline_cycles": draw.randint(2, 9),
        "stream.width_bits": draw.choice([9, 32, 100, 256]),
        "stream.fifo_depth": draw.randint(1, 3),
        "dma.burst_bytes": draw.choice([4, 64]),
        "dma.outstanding": draw.choice([1, 4]),
        "bus.latency_cycles": draw.choice([2, 40]),
    }


def random_design(number: int) -> Study:
    draw = random.Random(number)
    image = [draw.randint(2, 8), draw.randint(2, 9)]
    shape = {"features": math.prod(image), "classes": draw.randint(2, 7), "samples": 150}
    feature_bits = draw.choice([1, 2, 5, 8, 8])
    model = random_model(number, draw, image)
    return {
        "seed": number,
        "dataset": {"synthetic": shape, "shape": image, "feature_bits": feature_bits},
        "model": model,
        "memory": random_memory(number, draw),
        "platform": random_platform(draw),
        "workload": draw.choice(
            [{"rate_hz": "max"}] * 3 + [{"rate_hz": 2e5, "arrivals": "poisson"}]
        ),
        "trials": 6 if model["dimensions"] in range(16) else 2,  # Two tiny chips may be sound.
        "goal": {"fresh_seeds": 0},
    }


def failure_of(command: list[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return "" if done.returncode == 0 else (done.stdout + done.stderr)[-1500:]


def differences(hdsim: str, study: Study, targets: list[str]) -> list[str]:
    """`targets` are those of the exported Makefile to run."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "study.yaml").write_text(json.dumps(study))
        for command in (
            [hdsim, "run", "study.yaml", "-o", "out", "--set", "engine=[fast, rtl]"],
            [hdsim, "export", "study.yaml", "--rtl", "chip"],
            ["make", "-s", "-C", "chip", *targets],
        ):
            if failure := failure_of(command, folder):
                return [failure]
        fast, rtl = csv.DictReader((folder / "out/results.csv").read_text().splitlines())
    differing = [key for key in EXACT if fast[key] != rtl[key]]
    differing += [
        key for key in TIMED if not math.isclose(float(fast[key]), float(rtl[key]), rel_tol=1e-9)
    ]
    found = [f"{key}: {fast[key]} on the platform, {rtl[key]} in the RTL" for key in differing]
    return found if fast["flips"] != "0" else [*found, "no bit flipped"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hdsim", default=Path(__file__).parents[1] / "build/hdsim", type=Path)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--designs", type=int, default=50)
    parser.add_argument(
        "--make",
        nargs="*",
        default=[],
        choices=["test", "synth"],
        help="also make these of each export",
    )
    arguments = parser.parse_args()
    failed = 0
    for number in range(arguments.first, arguments.first + arguments.designs):
        study = random_design(number)
        found = differences(str(arguments.hdsim.resolve()), study, ["lint", *arguments.make])
        print(
            f"design {number}:",
            "; ".join(found) + f"\n  {json.dumps(study)}" if found else "equal",
            flush=True,
        )
        failed += bool(found)
    print(f"{arguments.designs - failed} of {arguments.designs} designs agree")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
