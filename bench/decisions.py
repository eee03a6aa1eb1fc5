"""Checks that decisions repeat: python3 bench/decisions.py

Runs one sweep on Fashion-MNIST with eight seeds, and holds each winner against what all the designs
score on other seeds and the whole test set.
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
PROGRAM = os.environ.get("HDSIM", str(SOURCE / "build/hdsim"))
SWEEP = {
    "model.encoder": ["locality", "banded"],
    "model.dimensions": [1000, 2000, 4000],
    "model.bits": [1, 2, 3, 4, 8],
}
MAX_LOSS = 0.01
SEEDS = range(1, 9)
UNSEEN = {"seed": 1001, "replicates": 16, "trials": 1, "goal.fresh_seeds": 0}

Row = dict[str, str]


def run(folder: Path, settings: dict[str, object]) -> tuple[str, list[Row]]:
    """What the run prints, and its results.csv."""
    data = {"dataset.name": "fashion-mnist", "dataset.train_limit": 5000}
    study = folder.with_suffix(".yaml")
    study.write_text(json.dumps(data | {"sweep": SWEEP, "goal.max_loss": MAX_LOSS} | settings))
    done = subprocess.run(
        [PROGRAM, "run", study, "-o", folder], check=True, capture_output=True, text=True
    )
    with open(folder / "results.csv", newline="") as file:
        return " ".join(done.stdout.split()), list(csv.DictReader(file))


def design_of(row: Row) -> str:
    return ", ".join(f"{key}={row[key]}" for key in SWEEP)


def main(folder: Path) -> bool:
    _, rows = run(folder / "unseen", dict(UNSEEN))
    truth = {design_of(row): float(row["accuracy"]) for row in rows}
    goal = max(truth.values()) - MAX_LOSS
    print(f"On unseen seeds the goal is {goal:.2%}.")
    inside = near = 0
    for seed in SEEDS:
        printed, rows = run(folder / f"seed-{seed}", {"seed": seed, "dataset.test_limit": 1000})
        found = re.search(
            r"least .*? has (.*?)\. It is \S+ accurate \(95% interval (\S+) to (\S+?)\)", printed
        )
        if not found:
            print(f"seed {seed}: no winner")
            continue
        winner, low, high = found[1], float(found[2]) / 100, float(found[3]) / 100
        [energy_j] = [float(row["on_chip_energy_j"]) for row in rows if design_of(row) == winner]
        inside += low <= truth[winner] <= high
        near += truth[winner] >= goal - 0.005
        print(
            f"seed {seed}: {winner}, {energy_j * 1e9:.2f} nJ, "
            f"printed {low:.2%} to {high:.2%}, unseen {truth[winner]:.2%}",
            flush=True,
        )
    print(
        f"{inside} of {len(SEEDS)} inside their intervals, {near} within half a point of the goal"
    )
    return min(inside, near) >= len(SEEDS) - 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
