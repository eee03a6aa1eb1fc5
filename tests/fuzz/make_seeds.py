"""Writes a first corpus for each fuzzer into the folder that is its argument."""

import gzip
import io
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np


def text_seeds() -> Iterator[bytes]:
    table = "x,z,kind\n-1.5,0,b\n0.25,1e3,a\n7,25%,b\n8,true,a\n"
    for text in (
        table,
        table.replace(",", ";").replace(".", ","),
        "# " + table.replace(",", " \t"),
        '\ufeffTrial\r\n\r\n,x,,z,label\r\n0,"1,234.5",,NA,1.\r\n1,2,,3,2\r\nend\r\n',
        "0,1,2,3\n5,6,7,0\n8,9,7,1\n3,3,3,1\n",
        "@relation r\n@attribute 'x' real\n@attribute kind {a,b}\n@data\n1,a\n2,b\n3,a\n",
        "3,2,a,b\n1,2,0\n3,4,1\n5,6,0\n\n9,12,\n",
        "1,2,3\n" + "0.5,1,0\n0.25,0,1\n" * 5,
        table + "\fkind|z|x\nb|1|2\n",
        "1 2\n3 4\n5 6\n\fkind\na\nb\na\n",
    ):
        yield text.encode()
    yield gzip.compress(table.encode())


def idx_seeds() -> Iterator[bytes]:
    types = {0x08: ">u1", 0x0B: ">i2", 0x0D: ">f4", 0x0E: ">f8"}
    for code, dtype in types.items():
        for shape in ((6,), (6, 2), (6, 2, 2)):
            header = struct.pack(f">2xBB{len(shape)}I", code, len(shape), *shape)
            yield header + np.resize([0, 1, 1], shape).astype(dtype).tobytes()


def npy_seeds() -> Iterator[bytes]:
    for dtype in ("?", "u1", ">i2", "<i8", "<f2", ">f4", "<f8", "g", "S3", ">U2"):
        for shape in ((6,), (6, 2), (6, 2, 2)):
            file = io.BytesIO()
            np.save(file, np.asfortranarray(np.resize([0, 1, 1], shape).astype(dtype)))
            yield file.getvalue()
    for save in (np.savez, np.savez_compressed):
        file = io.BytesIO()
        save(file, x=np.eye(4), y=[0, 1, 0, 1], x_test=np.eye(4), y_test=[0, 1, 0, 1])
        yield file.getvalue()


def choir_dat_seeds() -> Iterator[bytes]:
    records = (struct.pack("<2fi", row, 0.5, row % 2) for row in range(6))
    yield struct.pack("<2i", 2, 2) + b"".join(records)


def study_seeds() -> Iterator[bytes]:
    for text in (
        "seed: 10_000\nmodel: &m {bits: 4, prune: {metric: abs, fraction: 25%}}\n",
        "memory:\n  <<: {voltage: 450mV}\n  protection: Bit_Mask\n  faults: [permanent]\n",
        "sweep:\n  memory.voltage: {from: 0.5 V, to: 0.4, step: 0.05}\n  model.bits: [1, 8]\n",
        "sweep:\n  model.bits: &a [2, 4]\n  model.window: *a\ngoal: {max_loss: 1e-2}\n",
        "platform: {preset: kc705, clock_mhz: 100}\ntrials: auto\nengine: tlm\n",
        "sweep:\n  cases:\n    - {model.encoder: id-level, model.levels: 8}\n    - {}\n",
    ):
        for dataset in ("{name: isolet}", "{train: a.csv, ignore: id}", "{synthetic: {}}"):
            yield f"dataset: {dataset}\n{text}".encode()


def liberty_seeds() -> Iterator[bytes]:
    toy = (Path(__file__).parents[1] / "gates/toy.lib").read_text()
    for old, new in (
        ("", ""),
        ("area : 5;", "area : 5; memory () { address_width : 4; word_width : 8; }"),
        ("area : 4;", "area : 4; clock_gating_integrated_cell : latch_posedge;"),
        ("clock : true", "clock_gate_clock_pin : true; clock_gate_enable_pin : true"),
    ):
        toy = toy.replace(old, new)
        yield toy.encode()


def main() -> None:
    corpora = {
        "text": text_seeds(),
        "idx": idx_seeds(),
        "npy": npy_seeds(),
        "choir_dat": choir_dat_seeds(),
        "study": study_seeds(),
        "liberty": liberty_seeds(),
    }
    for name, seeds in corpora.items():
        folder = Path(sys.argv[1]) / name
        folder.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            (folder / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main()
