"""The quick way through the cells that are plain numbers, which in a large file is nearly all."""

from __future__ import annotations

import numpy as np
import pyarrow as pa

from agfrr.io.cells import Kind, matches, trimmed
from agfrr.io.parallel import in_batches

PLAIN = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_SWAPPED_MARKS = bytes.maketrans(b",.", b".,")


def read_plain(text: pa.Array, mark: str) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's value and kind. Whatever is neither plain nor empty is left as `Kind.TEXT`."""
    values, kinds = np.empty(len(text)), np.empty(len(text), np.uint8)

    def read(batch: slice) -> None:
        values[batch], kinds[batch] = _read_batch(text[batch], mark)

    in_batches(read, len(text))
    return values, kinds


def _read_batch(text: pa.Array, mark: str) -> tuple[np.ndarray, np.ndarray]:
    if text[0].as_py().startswith(" ") or text[-1].as_py().endswith(" "):  # "1, 2" or padding
        text = trimmed(text)
    _, offset_buffer, letter_buffer = text.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32, len(text) + 1, 4 * text.offset)
    content = letter_buffer[offsets[0] : offsets[-1]].to_pybytes() + b"  "
    content = content.translate(_SWAPPED_MARKS) if mark == "," else content
    offsets = offsets - offsets[0]
    letters, starts, lengths = np.frombuffer(content, np.uint8), offsets[:-1], np.diff(offsets)
    first = letters.take(starts)

    def only(which: np.ndarray | None) -> pa.Array:
        bits = None if which is None else pa.py_buffer(np.packbits(which, bitorder="little"))
        buffers = [bits, pa.py_buffer(offsets), pa.py_buffer(content)]
        return pa.Array.from_buffers(pa.string(), len(text), buffers)

    # A look at both ends rules out names and "NA" at a tenth of the cost of the pattern.
    is_plain = (first >= ord("+")) & (first <= ord("9")) & (lengths > 0)
    is_plain &= _is_digit(letters.take(offsets[1:] - 1))
    try:
        values = only(is_plain).cast(pa.float64())
    except pa.ArrowInvalid:  # such as a date
        is_plain &= matches(only(None), PLAIN)
        values = only(is_plain).cast(pa.float64())
    is_padded = (first == ord("0")) & (lengths > 1) & _is_digit(letters[1:].take(starts))
    is_plain &= ~is_padded
    kinds = np.where(is_plain, np.uint8(Kind.NUMBER), (lengths > 0) * np.uint8(Kind.TEXT))
    return values.to_numpy(zero_copy_only=False), kinds


def _is_digit(letters: np.ndarray) -> np.ndarray:
    return letters - np.uint8(ord("0")) < 10
