"""Prints how long a page takes from navigation to its first drawn frame: time_to_open.py FILE"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from browser import Browser


def seconds_to_open(browser: Browser, file: Path) -> float:
    start = time.perf_counter()
    browser.open(file)
    return time.perf_counter() - start


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Browser("chromium", Path(folder))) as tab,
    ):
        times = [seconds_to_open(tab, Path(sys.argv[1])) for _ in range(5)]
    print(f"first {times[0]:.2f} s, median {statistics.median(times):.2f} s")
