"""What a method declares about itself. docs/baselines.md shows how to add one."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from agfrr.core.progress import Progress
from agfrr.core.solution import Solution
from agfrr.prepare.basis import Basis
from agfrr.settings import Parameter, Resolved

View = Literal["Z", "WV", "E", "history"]


@dataclass(frozen=True, eq=False)
class MethodEntry:
    key: str
    """In links, settings files and `--set method=`: never change one."""
    name: str
    sentence: str
    solve: Callable[[Basis, Resolved, Progress], Solution]
    """From the kept components. It gives a Z to be cut, or `Solution.of_labels`."""
    parameters: tuple[Parameter, ...] = ()
    """The settings that it takes, besides those that are `shared`."""
    automatic: Mapping[str, Callable[[Basis, Resolved], Any]] = field(default_factory=dict)
    """Its own rules for "auto", by setting. They get all components, and the other settings."""
    shows: tuple[View, ...] = ()
    """With "Z" comes the affinity graph that is cut from it."""
    variants: Mapping[str, tuple[str, Mapping[str, Any]]] = field(default_factory=dict)
    """More rows for a comparison: name → a sentence, and the settings that differ."""
    most_samples: Callable[[int], float] = field(default=lambda _: math.inf)
    """For a number of components: how many samples it handles in about ten seconds."""
    slow_because: str = ""
