"""Runs the hdsim program on studies and arrays, and reads its results as DataFrames."""

from ._commands import export, run
from ._program import Error, InputError, ProgramNotFoundError, RunError
from ._results import Results

__all__ = ["Error", "InputError", "ProgramNotFoundError", "Results", "RunError", "export", "run"]
