"""Reads a results folder."""

import re
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from ._inputs import StrPath
from ._program import InputError


def read_table(file: Path) -> pd.DataFrame:
    table = pd.read_csv(
        file,
        dtype={"predictions_hash": str},
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
        low_memory=False,
    )
    # The program puts an apostrophe before what a spreadsheet would take for a formula.
    for column in table.columns:
        if pd.api.types.infer_dtype(table[column]) == "string":
            table[column] = table[column].str.replace(r"^'([=+\-@\t\r])", r"\1", regex=True)
    return table


class StudyLoader(yaml.SafeLoader):
    """PyYAML takes 1e-05 for text, since it has no point."""


StudyLoader.add_implicit_resolver(  # type: ignore[no-untyped-call]
    "tag:yaml.org,2002:float", re.compile(r"^-?\d+e[-+]\d+$"), "-0123456789"
)


class Results:
    """What a folder held when it was read. A table that the study does not make is empty."""

    def __init__(self, folder: StrPath, summary: str = "") -> None:
        self.folder = Path(folder).absolute()
        if not (self.folder / "results.csv").exists():
            raise InputError(f"{self.folder} holds no results")
        self.summary = summary
        self.points = self.table("results")
        self.vmin = self.table("vmin")
        self.energy = self.table("energy")
        self.pareto = self.table("pareto")
        self.best: dict[str, Any] | None = None
        if (best := self.folder / "best.yaml").exists():
            self.best = yaml.load(best.read_text("utf-8"), StudyLoader)

    def table(self, name: str) -> pd.DataFrame:
        """Reads any table of the folder, such as "classes" or "blocks"."""
        file = self.folder / f"{name}.csv"
        return read_table(file) if file.exists() else pd.DataFrame()

    def __repr__(self) -> str:
        return self.summary or f"Results({str(self.folder)!r})"
