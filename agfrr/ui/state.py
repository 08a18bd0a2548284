"""What one visitor is looking at: the data, the settings and the runs so far.

Everything here may be called from any page or callback.
"""

from __future__ import annotations

import uuid
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from agfrr import methods
from agfrr.core.dataset import Dataset
from agfrr.data import gallery
from agfrr.data.gallery import Recipe
from agfrr.settings import Settings
from agfrr.ui import session
from agfrr.ui.jobs import MEMORY, SCHEDULER
from agfrr.ui.store import Store

if TYPE_CHECKING:
    from agfrr.io import ReadOptions
    from agfrr.pipeline.result import Result

T = TypeVar("T")
STORE = Store(capacity=min(MEMORY // 8, 2**29))
MOST_RUNS = 50
_TRIAL_SAMPLES = 1000
_GENERATOR_COPIES = 4


@dataclass(frozen=True, eq=False)
class Upload:
    data: Dataset
    options: ReadOptions | None
    start: Settings
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Owns this upload's entries in the store, which go when it does."""

    def __post_init__(self) -> None:
        weakref.finalize(self, STORE.forget, self.token)


Source = Recipe | Upload


@dataclass(frozen=True, eq=False)
class Run:
    """A line in this visit's history. It holds no arrays: `results.result_of` has the rest."""

    number: int
    source: Source
    data_name: str
    settings: Settings
    resolved: Settings
    accuracy: float | None
    separation: float
    seconds: float


class Solved(NamedTuple):
    source: Source
    settings: Settings
    result: Result


class Exhibit(NamedTuple):
    """What a lesson shows. The downloads offer it in place of the visit's own result."""

    title: str
    slug: str
    recipe: Recipe
    settings: Settings


@dataclass(eq=False)
class Visit:
    source: Source
    data: Dataset
    settings: Settings
    upload: Upload | None = None
    """The latest upload, kept while built-in data is looked at."""
    runs: list[Run] = field(default_factory=list)
    solved: Solved | None = None
    """The last result, held here as the store may drop it."""
    notices: list[tuple[str, str]] = field(default_factory=list)
    """Titles and messages for the top of the next page drawn."""
    with_data: dict[type, Any] = field(default_factory=dict)
    """What the pages keep for as long as the data stays the same."""


class _OwnSettings(dict[str, Settings]):
    pass


def visit() -> Visit:
    return session.kept(Visit, _first_visit)


def _first_visit() -> Visit:
    recipe = Recipe(next(iter(gallery.GALLERY)))
    return Visit(recipe, dataset_of(recipe), starting_settings(recipe))


def kept_with_data(kind: type[T]) -> T:
    """Like `session.kept`, but other data gets a new one."""
    kept = visit().with_data
    if kind not in kept:
        kept[kind] = kind()
    return kept[kind]


def source() -> Source:
    return visit().source


def dataset() -> Dataset:
    return visit().data


def settings() -> Settings:
    return visit().settings


def latest() -> Solved | None:
    """The last result on the current data, under whatever settings it had."""
    current = visit()
    return current.solved if current.solved and current.solved.source == current.source else None


def runs() -> list[Run]:
    """This visit's runs, oldest first."""
    return visit().runs


def dataset_of(source: Source) -> Dataset:
    if isinstance(source, Upload):
        return source.data
    if (current := session.peek(Visit)) and source == current.source:
        return current.data
    return cached("data", lambda: _build(source), source)


def _build(recipe: Recipe) -> Dataset:
    samples = dict(recipe.options).get("n_samples", 0)
    if samples > 2 * _TRIAL_SAMPLES:  # A small trial tells what the whole would take.
        trial = gallery.build(recipe.changed(n_samples=_TRIAL_SAMPLES))
        memory = _GENERATOR_COPIES * trial.X[0].nbytes * samples
        SCHEDULER.check(memory, "Ask for fewer samples or features.")
    return gallery.build(recipe)


def starting_settings(source: Source) -> Settings:
    if isinstance(source, Upload):
        return source.start
    return Settings(**gallery.starting_settings(source))


def use(source: Source, settings: Settings | None = None) -> None:
    """Make `source` the current data. If that raises `DataError`, nothing has changed."""
    current = visit()
    if source != current.source:
        current.data, current.source, current.solved = dataset_of(source), source, None
        current.with_data = {}
    current.settings = settings or starting_settings(source)


def use_upload(
    data: Dataset, options: ReadOptions | None = None, settings: Settings | None = None
) -> None:
    """Make a user's own data current. It replaces their earlier upload and its runs."""
    current = visit()
    current.runs = [run for run in current.runs if run.source is not current.upload]
    current.upload = Upload(data, options, settings or Settings())
    use(current.upload)


def set_settings(settings: Settings) -> None:
    visit().settings = settings


def change_settings(**changes: Any) -> None:
    set_settings(settings().changed(**changes))


def own_settings() -> dict[str, Settings]:
    """The settings that each method had when it was last left, on this data, by its key."""
    return kept_with_data(_OwnSettings)


def choose_method(key: str) -> None:
    """The shared settings stay, and the method gets its own back."""
    current, own = settings(), own_settings()
    own[current.method] = current
    set_settings(methods.switched(current, key, own.get(key)))


def starting_point() -> Settings:
    """Where Reset leads: the data's starting settings, for the current method."""
    return methods.switched(starting_settings(source()), settings().method)


def reset_settings() -> None:
    set_settings(starting_point())


def notify(title: str, message: object) -> None:
    """Show a problem at the top of the next page drawn. `message` may quote users' text."""
    visit().notices.append((title, str(message)))


def _address(key: Hashable, of: Source | None) -> tuple[Hashable, Hashable]:
    of = of or source()
    return (of.token, key) if isinstance(of, Upload) else (None, (of, key))


def cached(key: Hashable, compute: Callable[[], T], of: Source | None = None) -> T:
    """What `compute` gives for this `key` and data (by default the current data).

    It is shared between visitors for built-in data, and never for an upload. Do not change it.
    """
    return STORE.get(*_address(key, of), compute)


def peek(key: Hashable, of: Source | None = None) -> Any:
    """What `cached` holds for `key`, or None."""
    return STORE.peek(*_address(key, of))
