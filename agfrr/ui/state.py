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
UPLOAD = "upload"
_TRIAL_SAMPLES = 1000
_GENERATOR_COPIES = 4


def _new_mark() -> str:
    return uuid.uuid4().hex[:8]


@dataclass(frozen=True, eq=False)
class Upload:
    data: Dataset
    options: ReadOptions | None
    start: Settings
    whole: Source | None = None
    """For a closer look at some samples: the data that they are part of."""
    mark: str = field(default_factory=_new_mark)
    """Names it in the address bar, through all readings of one file. It gives no access."""
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Owns this upload's entries in the store, which go when it does."""

    def __post_init__(self) -> None:
        weakref.finalize(self, STORE.forget, self.token)

    @property
    def key(self) -> str:
        return self.mark if self.whole else UPLOAD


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


class ShownLesson(NamedTuple):
    """What a lesson shows. The downloads offer it in place of the visit's own result."""

    title: str
    slug: str
    recipe: Recipe
    settings: Settings


class Bookmark(NamedTuple):
    """A data set as the visitor left it."""

    source: Source
    settings: Settings
    with_data: dict[type, Any]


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
    left: dict[str, Bookmark] = field(default_factory=dict)
    """The other data sets that were looked at, by key."""

    @property
    def here(self) -> Bookmark:
        return Bookmark(self.source, self.settings, self.with_data)


class _OwnSettings(dict[str, Settings]):
    pass


def visit() -> Visit:
    return session.kept(Visit, _first_visit)


def opening_example() -> Recipe:
    return Recipe(next(iter(gallery.GALLERY)))


def _first_visit() -> Visit:
    recipe = opening_example()
    return Visit(recipe, dataset_of(recipe), starting_settings(recipe))


def kept_with_data(kind: type[T]) -> T:
    """Like `session.kept`, but each data set has its own, which outlasts a reload."""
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
    """Make `source` the current data, by default with the settings that it was left with.

    If that raises `DataError`, nothing has changed.
    """
    current = visit()
    if source != current.source:
        data = dataset_of(source)
        current.left[current.source.key] = current.here
        left = current.left.pop(source.key, None)
        if not left or left.source != source:
            left = Bookmark(source, starting_settings(source), {})
        current.source, current.settings, current.with_data = left
        current.data, current.solved = data, None
    current.settings = settings or current.settings


def open_example(key: str) -> None:
    """Go to built-in data as it was left. One that is new starts with the current method."""
    current = visit()
    if left := (current.left | {current.source.key: current.here}).get(key):
        use(left.source)
    else:
        use(Recipe(key), methods.switched(starting_settings(Recipe(key)), current.settings.method))


def use_upload(
    data: Dataset, options: ReadOptions | None = None, settings: Settings | None = None
) -> None:
    """Make a user's own data current. It replaces their earlier upload and its runs."""
    current, earlier = visit(), visit().upload
    mark = earlier.mark if earlier and earlier.data.name == data.name else _new_mark()
    current.upload = Upload(data, options, settings or Settings(), mark=mark)
    use(current.upload)
    drop_uploads(keep=[current.upload])


def look_closer(part: Dataset, settings: Settings | None = None) -> None:
    """Make some of the current samples the current data. `source().whole` leads back."""
    current = visit()
    start = settings or methods.switched(Settings(), current.settings.method)
    use(Upload(part, None, start, whole=current.source))
    drop_uploads(keep=[current.upload, *lineage(current.source)])


def lineage(source: Source) -> list[Source]:
    """`source`, the data that it is part of, and so on."""
    whole = source.whole if isinstance(source, Upload) else None
    return [source, *(lineage(whole) if whole else ())]


def drop_uploads(keep: list[Source | None]) -> None:
    """Let go of the other uploads and parts, with their runs and settings."""

    def stays(source: Source) -> bool:
        return isinstance(source, Recipe) or source in keep

    current = visit()
    current.runs = [run for run in current.runs if stays(run.source)]
    current.left = {key: left for key, left in current.left.items() if stays(left.source)}


def set_settings(settings: Settings) -> None:
    """A method that is left keeps its settings for its return."""
    current = visit()
    if settings.method != current.settings.method:
        own_settings()[current.settings.method] = current.settings
    current.settings = settings


def change_settings(**changes: Any) -> None:
    set_settings(settings().changed(**changes))


def own_settings() -> dict[str, Settings]:
    """The settings that each method had when it was last left, on this data, by its key."""
    return kept_with_data(_OwnSettings)


def choose_method(key: str) -> None:
    """The shared settings stay, and the method gets its own back."""
    set_settings(methods.switched(settings(), key, own_settings().get(key)))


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
