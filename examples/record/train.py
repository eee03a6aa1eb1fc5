#!/usr/bin/python3
"""Learns a patch encoder and its class words on MNIST by gradient, and saves them for hdsim."""

import argparse
import gzip
import math
import os
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

SIDE = 28
CLASSES = 10
BATCH = 256
LEARNING_RATE = 0.01
SHARPNESS = 3  # Of the softmax, in standard deviations of a random dot product.
SHIFTED_SHARE = 0.5


def parse_arguments() -> argparse.Namespace:
    shared = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    mnist = Path(os.environ.get("HDSIM_DATA") or shared / "hdsim") / "mnist"
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="MODEL.npz")
    add("--seed", type=int, default=1, help="of the first weights, the order and the shifts")
    add("--data", type=Path, default=mnist, help="the folder of the four IDX files")
    add("--validate", action="store_true", help="hold out a sixth of the training rows as the test")
    add("--limit", type=int, help="take only so many rows of each file")
    add("--epochs", type=int, default=40, help="passes over the training rows")
    add("--window", type=int, default=5, help="the side of a patch")
    add("--per-corner", type=int, default=3, help="the dimensions that read each patch")
    add("--feature-bits", type=int, default=2, choices=range(1, 9), help="of a pixel")
    add("--word-bits", type=int, default=1, choices=range(1, 9), help="of a class's word")
    arguments = parser.parse_args()
    if not (arguments.data / "train-images-idx3-ubyte.gz").exists():
        parser.error(f"{arguments.data} does not hold MNIST; run `hdsim data fetch mnist`")
    if not 0 < arguments.window <= SIDE or min(arguments.epochs, arguments.per_corner) < 1:
        parser.error(f"--window is 1 to {SIDE}, and --epochs and --per-corner at least 1")
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    return arguments


def to_words(values: Tensor, bits: int) -> Tensor:
    """Rounds -1 to 1 onto hdsim's words: two's complement, but -1 and +1 at one bit."""
    ranks = torch.floor((values + 1) / 2 * (2**bits - 1) + 0.5)
    return 2 * ranks - 1 if bits == 1 else ranks - 2 ** (bits - 1)


def word_step(bits: int) -> float:
    """What a change of 1 in such a word stands for."""
    return 1 if bits == 1 else 2 / ((1 << bits) - 1)


def rounded(values: Tensor, bits: int) -> Tensor:
    """What the stored words stand for, with the gradient of the values themselves."""
    return values + (to_words(values, bits) * word_step(bits) - values).detach()


def read_split(arguments: argparse.Namespace, name: str) -> tuple[Tensor, Tensor]:
    def read(part: str, header_bytes: int) -> Tensor:
        content = gzip.decompress((arguments.data / f"{name}-{part}-ubyte.gz").read_bytes())
        return torch.from_numpy(np.frombuffer(content, np.uint8, offset=header_bytes).copy())

    pixels = read("images-idx3", 16).view(-1, SIDE, SIDE)[: arguments.limit]
    labels = read("labels-idx1", 8)[: arguments.limit]
    return to_words(pixels / 127.5 - 1, arguments.feature_bits), labels.long()


def shifted(images: Tensor) -> Tensor:
    """Moves the first images by up to a pixel. An edge is background, so it may wrap around."""
    moved = images.clone()
    for way, rows in enumerate(torch.arange(int(SHIFTED_SHARE * len(images))).chunk(9)):
        moved[rows] = images[rows].roll((way // 3 - 1, way % 3 - 1), (1, 2))
    return moved


class Classifier:
    """The accelerator's arithmetic, on real weights that round to what it stores."""

    def __init__(self, arguments: argparse.Namespace, images: Tensor) -> None:
        self.window, self.word_bits = arguments.window, arguments.word_bits
        across = SIDE - self.window + 1
        columns = torch.arange(across).repeat_interleave(arguments.per_corner)
        self.root_dimensions = math.sqrt(across * len(columns))
        self.signs = torch.randn(across, len(columns), self.window**2) / 10
        self.offsets = torch.zeros(across, len(columns), 1)
        self.words = torch.randn(CLASSES, across * len(columns)) / 10
        self.bias = torch.zeros(CLASSES)
        square = torch.arange(self.window)[:, None] * SIDE + torch.arange(self.window)
        self.pixels = (columns[:, None] + square.flatten()).expand_as(self.signs)
        self.mean = images.mean(0, keepdim=True)
        self.spread = self.sums(images[:2000]).std(2).mean()

    def sums(self, images: Tensor) -> Tensor:
        """By row of corners, dimension and image. A row reads one strip, in one matrix product."""
        strips = images.flatten(1).unfold(1, self.window * SIDE, SIDE).permute(1, 2, 0)
        weights = torch.zeros(*self.signs.shape[:2], self.window * SIDE)
        return weights.scatter(2, self.pixels, rounded(self.signs, 1)) @ strips

    def logits(self, images: Tensor) -> Tensor:
        centred = self.sums((images - self.mean) / self.spread) + self.offsets
        elements = functional.hardtanh(centred).flatten(0, 1)
        elements.data.sign_()  # The gradient stays that of the ramp.
        dots = (rounded(self.words, self.word_bits) @ elements).T
        return SHARPNESS * (dots / self.root_dimensions + self.bias)

    def fit(self, images: Tensor, labels: Tensor, epochs: int) -> None:
        weights = [w.requires_grad_() for w in (self.signs, self.offsets, self.words, self.bias)]
        optimizer = torch.optim.Adam(weights, LEARNING_RATE)
        steps = epochs * math.ceil(len(images) / BATCH)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, steps)
        for epoch in range(1, epochs + 1):
            losses = []
            for rows in torch.randperm(len(images)).split(BATCH):
                loss = functional.cross_entropy(self.logits(shifted(images[rows])), labels[rows])
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
                schedule.step()
                self.signs.data.clamp_(-1, 1)
                self.words.data.clamp_(-1, 1)
                losses.append(loss.item())
            print(f"Epoch {epoch} of {epochs}: loss {np.mean(losses):.4f}", flush=True)

    def stored(self, images: Tensor) -> dict[str, Tensor]:
        """The whole numbers that the chip holds, and its answers with them."""
        thresholds = (self.sums(self.mean) - self.offsets * self.spread).ceil()
        words = to_words(self.words, self.word_bits)
        bias = (self.bias * self.root_dimensions / word_step(self.word_bits)).round()
        elements = (self.sums(images).round() >= thresholds).flatten(0, 1) * 2.0 - 1
        return {
            "signs": to_words(self.signs, 1).flatten(0, 1).to(torch.int8),
            "thresholds": thresholds.flatten().int(),
            "classes": words.to(torch.int8),
            "bias": bias.int(),
            "features": images.flatten(1).to(torch.int8),
            "predictions": ((words @ elements).T + bias).argmax(1),
        }


def main() -> None:
    arguments = parse_arguments()
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)  # Its threads and those of the BLAS would only wait for each other.
    images, labels = read_split(arguments, "train")
    if arguments.validate:
        images, test_images = images.tensor_split([len(images) * 5 // 6])
        labels, test_labels = labels.tensor_split([len(images)])
    else:
        test_images, test_labels = read_split(arguments, "t10k")

    classifier = Classifier(arguments, images)
    classifier.fit(images, labels, arguments.epochs)
    with torch.no_grad():
        stored = classifier.stored(test_images) | {"labels": test_labels}
    arrays: dict[str, Any] = {name: tensor.numpy() for name, tensor in stored.items()}
    arrays |= {"encoder": "patch", "shape": [SIDE, SIDE], "feature_bits": arguments.feature_bits}
    with arguments.output.open("wb") as file:
        np.savez_compressed(file, **arrays)
    accuracy = np.mean(arrays["predictions"] == arrays["labels"])
    print(f"Wrote {arguments.output}: {accuracy:.2%} accurate on its {len(test_labels)} samples")


if __name__ == "__main__":
    main()
