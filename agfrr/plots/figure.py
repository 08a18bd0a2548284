"""A figure, as plain dictionaries in Plotly's JSON schema.

Plotly's own class checks and copies every value, which took longer than the solve. So write nested
dictionaries (`{"title": {"text": …}}`), not Plotly's underscore shorthands.
"""

from __future__ import annotations

import base64
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson


@dataclass(frozen=True, eq=False)
class Figure:
    data: list[dict[str, Any]]
    layout: dict[str, Any]

    def to_json(self) -> str:
        """It holds no <, so no name in it can end a script that it is written into."""
        return orjson.dumps(self, default=_encode).decode().replace("<", "\\u003c")


def _encode(values: np.ndarray | np.generic) -> Any:
    """Numbers go as Plotly's typed arrays, which are far smaller than their digits."""
    if values.dtype.kind not in "iuf" or not values.ndim or not values.size:
        return values.tolist()
    if values.dtype.kind != "f" and values.itemsize > 4:  # Browsers' arrays have no such type.
        values = values.astype(np.int32 if np.abs(values).max() < 2**31 else float)
    return {
        "dtype": values.dtype.str[1:],
        "shape": ",".join(map(str, values.shape)),
        "bdata": base64.b64encode(values.tobytes()).decode(),
    }
