"""The same work as hdsim's kernels, written as well as NumPy allows."""

from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
# Takes a block of rows, and gives an answer for each.
Kernel = Callable[[Array], Array]

WINDOW = 12
WORD_BITS = 32


def _signed_features(features: Array, signs: Array) -> Array:
    repeats = -(-signs.size // features.shape[1])
    terms: Array = np.tile(features.astype(np.int16), repeats)[:, : signs.size]
    terms *= signs
    return terms


def locality_by_prefix_sums(signs: Array) -> Kernel:
    """The sums may wrap in 16 bits; their differences are still exact."""
    wide_signs = signs[0].astype(np.int16)

    def encode(features: Array) -> Array:
        sums = np.zeros((len(features), wide_signs.size + 1), np.int16)
        np.cumsum(_signed_features(features, wide_signs), axis=1, dtype=np.int16, out=sums[:, 1:])
        return sums[:, WINDOW:] - sums[:, :-WINDOW] >= 0

    return encode


def locality_by_shifted_sums(signs: Array) -> Kernel:
    """Written out for a window of 12. Unlike a prefix sum, each addition is vectorised."""
    wide_signs = signs[0].astype(np.int16)

    def encode(features: Array) -> Array:
        terms = _signed_features(features, wide_signs)
        twos = terms[:, :-1] + terms[:, 1:]
        fours = twos[:, :-2] + twos[:, 2:]
        positive: Array = fours[:, :-8] + fours[:, 4:-4] + fours[:, 8:] >= 0
        return positive

    return encode


def id_level(ids: Array, levels: Array) -> Kernel:
    def encode(features: Array) -> Array:
        chosen = ((features.astype(np.int32) + 128) * (len(levels) - 1) + 127) // 255
        return np.stack([(levels[row] * ids).sum(axis=0, dtype=np.int16) for row in chosen])

    return encode


def dense(projection: Array) -> Kernel:
    weights = np.ascontiguousarray(projection.T, np.float32)
    return lambda features: np.asarray(features @ weights >= 0)


def cosine_search(classes: Array) -> Kernel:
    """For float32 queries. The dot products are small integers, and so exact."""
    words = np.ascontiguousarray(classes.T, np.float32)
    norms = np.linalg.norm(classes, axis=1)
    return lambda queries: np.asarray((queries @ words / norms).argmax(axis=1))


def one_bit_inference(signs: Array, classes: Array) -> Kernel:
    encode = locality_by_prefix_sums(signs)
    words = np.ascontiguousarray(classes.T, np.float32)
    half_sums = words.sum(axis=0) / 2

    def predict(features: Array) -> Array:
        predictions: Array = (encode(features).astype(np.float32) @ words - half_sums).argmax(
            axis=1
        )
        return predictions

    return predict


class FaultyMemory:
    """Draws where 32-bit words flip, and updates the clean dot products and norms to match."""

    def __init__(
        self, classes: Array, queries: Array, rate: float, masks_bits: bool = False
    ) -> None:
        self.masks_bits = masks_bits
        self.words = classes.ravel()
        self.queries = queries
        self.dots = queries.astype(np.float64) @ classes.T.astype(np.float64)
        self.norms = (classes.astype(np.float64) ** 2).sum(axis=1)
        self.clean = (self.dots / np.sqrt(self.norms)).argmax(axis=1)
        self.cells = self.words.size * WORD_BITS
        self.rate = rate
        self.random = np.random.default_rng(1)

    def draw(self, reads: int) -> Array:
        """The flipped cells, in rising order, of so many reads of the memory laid end to end."""
        cells = reads * self.cells
        mean = cells * self.rate
        gaps = self.random.geometric(self.rate, int(mean + 6 * mean**0.5) + 8)
        flips = gaps.cumsum() - 1
        return flips[: int(flips.searchsorted(cells))]

    def predict(self, rows: Array, flips: Array) -> Array:
        if flips.size == 0:
            unchanged: Array = self.clean[rows]
            return unchanged
        places = flips >> 5
        is_first = np.ones(flips.size, bool)
        np.not_equal(places[1:], places[:-1], out=is_first[1:])
        starts = is_first.nonzero()[0]
        masks = np.bitwise_or.reduceat(1 << (flips & 31), starts).astype(np.int32)
        places = places[starts]
        reads, words = divmod(places, self.words.size)
        scores, dimensions = divmod(places, self.queries.shape[1])
        before = self.words[words]
        if self.masks_bits:  # A flagged bit copies the sign, and a flagged sign zeroes the word.
            read = (before & ~masks | before >> 31 & masks) & ~(masks >> 31)
        else:
            read = before ^ masks
        after = read.astype(np.float64)
        change = after - before
        dots = self.dots[rows]
        elements = self.queries[rows[reads], dimensions]
        dots += np.bincount(scores, change * elements, dots.size).reshape(dots.shape)
        growth = np.bincount(scores, change * (after + before), dots.size).reshape(dots.shape)
        predictions: Array = (dots / np.sqrt(self.norms + growth)).argmax(axis=1)
        return predictions

    def infer(self, rows: Array) -> Array:
        return self.predict(rows, self.draw(len(rows)))
