"""Every setting of a run, with its range and help text, written once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from numbers import Integral, Real
from typing import Any, Final, Literal, Self

from agfrr.core.errors import SettingError

AUTO: Final = "auto"
Auto = Literal["auto"]
_LARGEST = 10**10  # Beyond any use, and short of overflowing.


@dataclass(frozen=True)
class Parameter:
    """One control: a number, or one of `choices`.

    `minimum` and `maximum` are the ends of its slider. `check` accepts numbers beyond them, down to
    `lowest`, unless the parameter is `bounded`.
    """

    name: str
    label: str
    help: str
    default: Any
    minimum: float = 0
    maximum: float = 1
    step: float | None = None
    integer: bool = False
    logarithmic: bool = False
    lowest: float | None = None
    """The least valid value where it is below `minimum`. Zero gives a log slider a zero stop."""
    bounded: bool = True
    choices: Mapping[str, str] = field(default_factory=dict)
    """Stored value → plain name."""
    special: tuple[Any, ...] = ()
    """Valid values that are not numbers, such as "auto" and None."""
    advanced: bool = False
    shared: bool = False
    """Every method takes it, so it stays when the method changes."""
    tuned: bool = False
    """Automatic tuning starts it from its default, and may change it."""
    cut_only: bool = False
    """It acts on the cut of a Z into clusters, so changing it needs no new solve."""
    before: tuple[int, Any] | None = None
    """For a setting that stored formats gained: their first version that has it, and the value
    that gives an earlier link or settings file the clusters that it gave."""

    def check(self, value: Any) -> Any:
        """Return `value` as a plain Python value, or raise `SettingError`."""
        if isinstance(value, str | None):
            if value in self.choices or value in self.special:
                return value
        elif not self.choices and self._is_in_range(value):
            return int(value) if self.integer else float(value)
        raise SettingError(f"{self.label} ({self.name}) must be {self._valid()}, not {value!r}.")

    def _is_in_range(self, value: Any) -> bool:
        if isinstance(value, bool) or not isinstance(value, Integral if self.integer else Real):
            return False
        low, high = self._limits()
        return bool(low <= value <= high)  # type: ignore[operator]

    def _limits(self) -> tuple[float, float]:
        low = self.minimum if self.lowest is None else self.lowest
        return low, self.maximum if self.bounded else _LARGEST

    def _valid(self) -> str:
        options = [repr(option) for option in (*self.choices, *self.special)]
        if not self.choices:
            low, high = self._limits()
            kind = "a whole number" if self.integer else "a number"
            options.insert(0, f"{kind} from {low:.10g} to {high:.10g}")
        return " or ".join(options)


def _declare(label: str, help: str, default: Any, **options: Any) -> Any:
    return field(
        default=default, metadata={"declared": Parameter("", label, help, default, **options)}
    )


@dataclass(frozen=True, eq=False)
class Settings:
    """All that decides a result, besides the data, as it was asked for: "auto" is allowed.

    A method takes only some of these, and may declare more: see `agfrr.methods`.
    """

    n_clusters: int | Auto = _declare(
        "Number of clusters",
        "How many groups to look for. Automatic estimates it from the data: set it if you know it.",
        default=AUTO, special=(AUTO,), integer=True, minimum=2, maximum=60, lowest=1, bounded=False,
        shared=True, cut_only=True,
    )  # fmt: skip
    context: float | Auto = _declare(
        "Neighbourhood",
        "How many pixels or rows around each sample help to describe it. Wider gives calmer maps "
        "and timelines, until small patches vanish. At 0 each sample stands alone.",
        default=AUTO, special=(AUTO,), logarithmic=True, minimum=0.5, maximum=200, lowest=0,
        shared=True, before=(2, 0.0),
    )  # fmt: skip
    beta: float = _declare(
        "Smoothing β",
        "Higher pulls neighbouring samples towards the same recipe in Z, which cleans up the "
        "blocks until it smears them. 0 switches the graph off.",
        default=1.0, logarithmic=True, minimum=0.01, maximum=100, lowest=0, bounded=False,
        tuned=True,
    )  # fmt: skip
    lam: float | Auto = _declare(
        "Error cost λ",
        "Higher makes Z explain every sample exactly, noise included. Lower lets odd samples move "
        "into the error E.",
        default=AUTO, special=(AUTO,), logarithmic=True, minimum=0.001, maximum=100, lowest=1e-9,
        bounded=False,
        tuned=True,
    )  # fmt: skip
    rank: int | Auto = _declare(
        "Rank m",
        "How many patterns Z is built from: about the dimensions of all subspaces added up. Too "
        "few merge clusters, too many let noise in.",
        default=AUTO, special=(AUTO,), integer=True, minimum=1, maximum=300, bounded=False,
        tuned=True,
    )  # fmt: skip
    n_neighbors: int | Auto = _declare(
        "Neighbours",
        "How many similar samples each sample is joined to. Fewer follow thin, curved shapes; more "
        "hold noisy clusters together.",
        default=AUTO, special=(AUTO,), integer=True, minimum=1, maximum=50, bounded=False,
        advanced=True,
        tuned=True,
    )  # fmt: skip
    whitening: float | Auto = _declare(
        "Whitening",
        "At 1 weak patterns count as much as strong ones, which removes lighting and parts close "
        "subspaces, but lifts noise. At 0 distances are those of the data, which suits tables.",
        default=AUTO, special=(AUTO,), minimum=0, maximum=1, step=0.05, advanced=True,
        tuned=True, before=(2, 1.0),
    )  # fmt: skip
    graph: str = _declare(
        "Graph",
        "Where neighbours are looked for: in V, which the solver keeps improving, or once in the "
        "data X.",
        default="adaptive", advanced=True,
        choices={"adaptive": "From V (adaptive)", "data": "From X (fixed)"},
    )  # fmt: skip
    affinity: str = _declare(
        "Affinity",
        "How the solution becomes the links that are cut into clusters. Nearest neighbours suit "
        "images, shortest distances blobs and rings, nearest directions subspaces that cross at "
        "the origin, and small angles moving points.",
        default=AUTO, special=(AUTO,), advanced=True,
        choices={
            "neighbors": "Nearest neighbours in V",
            "distances": "Shortest distances in V",
            "wide": "All distances in V",
            "directions": "Nearest directions in V",
            "cosine": "All angles in V",
            "sharp": "Small angles in V",
            "strongest": "Strongest entries of Z",
            "symmetric": "All of Z (textbook)",
        },
        tuned=True, cut_only=True,
    )  # fmt: skip
    refine: str = _declare(
        "Refine the cut",
        "Where clusters overlap in few dimensions, move their borders to where a mixture of "
        "Gaussians puts them, unless the links speak against it.",
        default="on", advanced=True, choices={"on": "On", "off": "Off"},
        cut_only=True, before=(2, "off"),
    )  # fmt: skip
    screening: str = _declare(
        "Screening",
        "Keeps a few rows or one column from deciding every cluster: repeated rows are merged, "
        "wild values pulled in, and a yes-or-no column that goes with nothing else is muted.",
        default="on", advanced=True, choices={"on": "On", "off": "Off"},
        shared=True, before=(2, "off"),
    )  # fmt: skip
    scale: str = _declare(
        "Scaling",
        "How the numbers are made comparable first. Images suit equal-length samples, tables of "
        "mixed units standardised features, moving points one overall factor, and counts of genes "
        "or words the logarithm of their shares.",
        default=AUTO, special=(AUTO,), advanced=True,
        choices={
            "unit": "Equal-length samples",
            "standard": "Standardised features",
            "global": "One overall factor",
            "counts": "Logarithm of shares (counts)",
            "none": "None",
        },
        shared=True, tuned=True,
    )  # fmt: skip
    n_components: int | Auto | None = _declare(
        "Components kept",
        "How many principal components the solver sees. Fewer are faster and drop fine detail; all "
        "of them give the exact problem.",
        default=AUTO, special=(AUTO, None), integer=True, minimum=1, maximum=600, bounded=False,
        advanced=True,
        shared=True, tuned=True,
    )  # fmt: skip
    solver: str = _declare(
        "Solver",
        "Both solve the same problem. The paper's algorithm is far slower and is for small data.",
        default="fast", advanced=True,
        choices={"fast": "Fast", "reference": "The paper's (slow)"},
        tuned=True,
    )  # fmt: skip
    max_iter: int = _declare(
        "Most iterations",
        "The solver stops here even if it has not converged.",
        default=500, integer=True, minimum=1, maximum=2000, bounded=False, advanced=True,
    )  # fmt: skip
    tol: float = _declare(
        "Tolerance",
        "How small both residuals must get. Lower is more exact and slower.",
        default=2e-3, logarithmic=True, minimum=1e-6, maximum=0.1, lowest=0, bounded=False,
        advanced=True,
    )  # fmt: skip
    random_state: int = _declare(
        "Clustering seed",
        "Picks the random starting points. Clusters that change with it are not to be trusted.",
        default=0, integer=True, minimum=0, maximum=99, bounded=False, advanced=True,
        shared=True, cut_only=True,
    )  # fmt: skip
    method: str = "agfrr"
    """A key of the registry of methods."""
    own: tuple[tuple[str, Any], ...] = ()
    """The settings that only this method declares, by name."""

    def __post_init__(self) -> None:
        for name, parameter in PARAMETERS.items():
            object.__setattr__(self, name, parameter.check(getattr(self, name)))

    def as_dict(self) -> dict[str, Any]:
        """Every value by name, the method's own included."""
        values = {name: getattr(self, name) for name in ("method", *PARAMETERS)}
        return values | dict(self.own)

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """The reverse of `as_dict`. What is left out has its default."""
        own = dict(values)
        common = {name: own.pop(name) for name in ("method", *PARAMETERS) if name in own}
        return cls(**common, own=tuple(sorted(own.items())))

    def changed(self, **changes: Any) -> Settings:
        return Settings.of(self.as_dict() | changes)

    # By value, so that settings which leave nothing to "auto" equal what they resolve to.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))


class Resolved(Settings):
    """Settings as they are run: every "auto" has been replaced by its value for the data."""

    n_clusters: int
    context: float
    lam: float
    rank: int
    n_neighbors: int
    whitening: float
    n_components: int | None

    def __post_init__(self) -> None:
        super().__post_init__()
        if AUTO in self.as_dict().values():
            raise TypeError(f"{self} is not resolved. Use `changed` to get `Settings`.")


PARAMETERS: Final[Mapping[str, Parameter]] = {
    setting.name: replace(setting.metadata["declared"], name=setting.name)
    for setting in fields(Settings)
    if setting.metadata
}
