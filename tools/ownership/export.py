"""Writes trained weights in the form that crates/ownership embeds.

usage: export.py WEIGHTS.npz weights.bin
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MAGIC = b"gosekiO1"
# A weight is a 16-bit integer with this many fractional bits.
SHIFT = 10
# The outputs that the Rust code sums at once.
LANES = 32


def fixed(values: NDArray[np.float16]) -> bytes:
    rounded = np.rint(values.astype(np.float64) * (1 << SHIFT))
    if np.abs(rounded).max() >= 1 << 15:
        sys.exit("a weight is too large for 16 bits")
    return bytes(rounded.astype("<i2").tobytes())


def interleaved(weights: NDArray[np.float16]) -> NDArray[np.float16]:
    """By block of outputs, row, column, pair of inputs, output, and input in the pair."""
    outputs, inputs, _, _ = weights.shape
    return weights.reshape(outputs // LANES, LANES, inputs // 2, 2, 3, 3).transpose(
        0, 4, 5, 2, 1, 3
    )


def export(source: Path) -> bytes:
    weights = np.load(source)
    blocks, width = len(weights) // 4 - 1, len(weights["stem.bias"])
    if width % LANES:
        sys.exit(f"the width must be a multiple of {LANES}")
    parts = [MAGIC, np.array([blocks, width], "<i2").tobytes()]
    for name in [
        "stem",
        *(f"{half}.{block}" for block in range(blocks) for half in ("first", "second")),
    ]:
        parts += [fixed(weights[f"{name}.bias"]), fixed(interleaved(weights[f"{name}.weight"]))]
    return b"".join([*parts, fixed(weights["head.bias"]), fixed(weights["head.weight"])])


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(export(Path(sys.argv[1])))
