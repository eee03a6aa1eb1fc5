"""The designs on which bench/gates.py sets the platform beside the gates.

The plans' counts were mended on those of TUNED. Those of HELD_OUT were run only afterwards.
"""

Study = dict[str, object]

KEYS = ["encoder.lanes", "memory.banks", "memory.port_bits", "search.lanes", "stream.width_bits"]


def design(data: str, model: Study, memory: Study, sizes: list[object], **more: int) -> Study:
    platform = dict(zip(KEYS, sizes, strict=True))
    platform |= {f"{block}.pipeline_cycles": cycles for block, cycles in more.items()}
    return {
        "dataset": {"name": data, "train_limit": 1000, "test_limit": 100},
        "model": {"epochs": 2} | model,
        "memory": memory,
        "platform": platform,
    }


TUNED = {
    "locality-4": design("cardio", {"dimensions": 256, "bits": 4}, {}, [16, 1, 64, "auto", 32]),
    "banded-1": design(
        "cardio",
        {"encoder": "banded", "dimensions": 256, "bits": 1},
        {"protection": "word-mask"},
        [48, 1, 64, "auto", 64],
    ),
    "id-level-8": design(
        "cardio",
        {"encoder": "id-level", "dimensions": 128, "bits": 8, "levels": 16},
        {"protection": "secded"},
        [32, 2, 52, "auto", 64],
    ),
    "isolet-1": design("isolet", {"dimensions": 1024, "bits": 1}, {}, [64, 4, 64, "auto", 256]),
    "pruned-2": design(
        "cardio10",
        {"dimensions": 512, "bits": 2, "prune.fraction": 0.5},
        {"protection": "bit-mask", "norms": "stored"},
        [32, 1, 64, "auto", 64],
    ),
    "banded-5": design(
        "cardio10",
        {"encoder": "banded", "dimensions": 200, "bits": 5, "prune.fraction": 0.3},
        {"protection": "parity", "ecc_bits": 20},
        [8, 2, 36, 10, 32],
    ),
    "har-4": design(
        "har",
        {"dimensions": 1000, "bits": 4, "prune.fraction": 0.6},
        {"protection": "bit-mask"},
        [48, 2, 64, "auto", 128],
    ),
    "banded-2": design(
        "cardio10", {"encoder": "banded", "dimensions": 400, "bits": 2}, {}, [96, 2, 64, "auto", 64]
    ),
    "id-level-1": design(
        "cardio10",
        {"encoder": "id-level", "dimensions": 512, "bits": 1, "binarize": True},
        {"protection": "parity", "ecc_bits": 32},
        [128, 2, 66, "auto", 128],
    ),
    "locality-8": design(
        "cardio", {"dimensions": 1000, "bits": 8}, {"norms": "stored"}, [128, 4, 64, "auto", 256]
    ),
    "id-level-3": design(
        "cardio10",
        {"encoder": "id-level", "dimensions": 192, "bits": 3, "encoded_bits": 4},
        {"protection": "word-mask"},
        [64, 1, 64, "auto", 64],
    ),
    "locality-1": design(
        "cardio10",
        {"dimensions": 300, "bits": 1, "window": 5},
        {"protection": "secded", "ecc_bits": 64},
        [8, 1, 72, "auto", 32],
        encoder=3,
        search=4,
    ),
}

HELD_OUT = {
    "har-2": design(
        "har", {"dimensions": 600, "bits": 2}, {"norms": "stored"}, [24, 1, 128, "auto", 64]
    ),
    "banded-3": design(
        "cardio10",
        {"encoder": "banded", "dimensions": 320, "bits": 3, "window": 8},
        {"protection": "bit-mask"},
        [40, 2, 48, "auto", 128],
    ),
    "id-level-4": design(
        "cardio",
        {"encoder": "id-level", "dimensions": 240, "bits": 4, "binarize": True, "levels": 32},
        {"protection": "parity"},
        [48, 1, 80, "auto", 32],
    ),
    "pruned-1": design(
        "cardio10",
        {"dimensions": 2000, "bits": 1, "prune.fraction": 0.7},
        {},
        [64, 2, 64, "auto", 128],
    ),
    "locality-6": design(
        "cardio10",
        {"dimensions": 200, "bits": 6, "window": 16},
        {"protection": "secded", "ecc_bits": 24, "norms": "stored"},
        [12, 2, 60, "auto", 48],
        search=5,
    ),
    "banded-7": design(
        "cardio",
        {"encoder": "banded", "dimensions": 300, "bits": 7, "prune.fraction": 0.5},
        {"protection": "word-mask"},
        [24, 1, 64, "auto", 64],
        encoder=5,
    ),
}
