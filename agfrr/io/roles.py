"""Decide which columns are features, and which hold the classes or the samples' names."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from agfrr.core.errors import DataError
from agfrr.io import codes, vocabulary
from agfrr.io.cells import Kind, count
from agfrr.io.options import ReadOptions, Role
from agfrr.io.table import Table
from agfrr.io.wording import listed, quoted

UNNAMED_RANK = 10
MOST_TEXT_COLUMNS = 200


@dataclass(frozen=True)
class Guess:
    """Why a column is no feature. Of several labels or names, the one of lowest rank is used."""

    role: Role
    reason: str
    rank: float = 0


@dataclass(frozen=True)
class Roles:
    of_columns: tuple[Role, ...]
    notes: tuple[str, ...]

    def columns(self, role: Role) -> list[int]:
        return [column for column, given in enumerate(self.of_columns) if given == role]


def assign_roles(table: Table, options: ReadOptions) -> Roles:
    """The user's choices, and a guess for every other column."""
    chosen = _find_chosen(table, options)
    guesses = _guess(table, has_label="label" in chosen.values())
    roles: list[Role] = [
        chosen.get(column, "ignored" if column in guesses else "feature")
        for column in range(len(table.names))
    ]
    notes = []
    single: tuple[tuple[Role, str], ...] = ("label", "true classes"), ("name", "samples' names")
    for role, meaning in single:
        if roles.count(role) > 1:
            raise DataError(f"Only one column can hold the {meaning}. Set the others to ignored.")
        rivals = [column for column, guess in guesses.items() if guess.role == role]
        best = min(rivals, key=lambda column: guesses[column].rank, default=None)
        # Once the user has overruled the best guess, no runner-up steps in.
        if best is not None and best not in chosen and role not in roles:
            roles[best] = role
            name, reason = quoted(table.names[best]), guesses.pop(best).reason
            why = f", not as a feature: it holds {reason}" * bool(
                table.is_numeric[best] and reason != "classes"
            )
            notes.append(f"Took {name} as the {meaning}{why}.")
    by_reason: dict[str, list[str]] = {}
    for column in sorted(guesses.keys() - chosen.keys()):
        by_reason.setdefault(guesses[column].reason, []).append(table.names[column])
    notes += [f"Ignored {listed(names)}: {reason}." for reason, names in by_reason.items()]
    return Roles(tuple(roles), tuple(notes))


def _find_chosen(table: Table, options: ReadOptions) -> dict[int, Role]:
    if not options.roles:
        return {}
    columns = {name.casefold(): column for column, name in enumerate(table.names)}
    columns |= {name: column for column, name in enumerate(table.names)}
    chosen = {}
    for name, role in options.roles:
        column = columns.get(name, columns.get(name.strip().casefold()))
        if column is None:
            likely = np.array(table.names)[np.argsort(table.is_numeric, kind="stable")]
            raise DataError(
                f"There is no column called {quoted(name)}. Choose one of {listed(likely, 8)}."
            )
        chosen[column] = role
    return chosen


def _guess(table: Table, has_label: bool) -> dict[int, Guess]:
    cells = table.cells
    guesses = {}
    is_empty = ~(cells.is_number | cells.is_text).any(axis=0)
    for column in np.flatnonzero(is_empty).tolist():
        guesses[column] = Guess("ignored", "no values")
    for column in np.flatnonzero(is_empty & cells.are(Kind.MISSING).all(axis=0))[:20].tolist():
        is_empty[column] = len(set(cells.column_text(column))) < 2  # classes "NA" and "None"
    worded = np.flatnonzero(~table.is_numeric & ~is_empty).tolist()
    for place, column in enumerate(worded):
        is_examined = min(place, len(worded) - place) < MOST_TEXT_COLUMNS / 2
        guesses[column] = _guess_text(table, column) if is_examined else Guess("ignored", "text")
    for column in range(len(table.names) - table.n_beside, len(table.names)):
        if table.is_numeric[column]:
            guesses[column] = _guess_by_name(table, column) or _guess_variable(table, column)
    if table.image_shape or table.is_tracks:
        return guesses

    shares = count(cells.is_number, 0) / cells.shape[0]
    if table.is_numeric.any() and np.median(shares[table.is_numeric]) > 0.8:  # not a sparse table
        for column in np.flatnonzero(table.is_numeric & (shares < 0.1)).tolist():
            guesses[column] = Guess("ignored", "over nine tenths of the values are missing")
        is_aside = table.is_numeric & ~table.is_named & (shares < 0.5) & table.is_named.any()
        for column in np.flatnonzero(is_aside).tolist():
            guesses[column] = Guess("ignored", "a few numbers beside the table")

    for column in np.flatnonzero(table.is_numeric & table.is_named).tolist():
        if guess := _guess_by_name(table, column):
            guesses[column] = guess
    guesses |= dict.fromkeys(_own_results(table), Guess("ignored", "results of an earlier run"))
    guesses |= dict.fromkeys(_survey_records(table), Guess("ignored", "records of the survey"))
    for column, reason in codes.find_identifiers(table, guesses):
        guesses[column] = Guess("name", reason, UNNAMED_RANK + 1)
    labels = [column for column, guess in guesses.items() if guess.role == "label"]
    for column in codes.find_recodings(table, labels[:10], guesses):
        guesses[column] = Guess("label", "the classes again, as numbers", 2 * UNNAMED_RANK)
    is_sure = has_label or any(guesses[column].rank < UNNAMED_RANK - 1 for column in labels)
    if not is_sure and (found := codes.find_classes(table, guesses, bool(labels))) is not None:
        guesses[found] = Guess("label", "a few whole numbers, unlike the rest", UNNAMED_RANK)
    return guesses


def _own_results(table: Table) -> Iterator[int]:
    """The pairs of cluster and outlier score at the end of an exported table."""
    for column in range(len(table.names) - 1, 0, -2):
        pair = table.names[column - 1 : column + 1]
        if not all(map(vocabulary.OWN_RESULT.fullmatch, pair)) or "outlier" not in pair[1]:
            return
        yield from (column - 1, column)


def _survey_records(table: Table) -> list[int]:
    """Alone, "duration" or "progress" is a measurement."""
    names = ("".join(vocabulary.split_name(name)) for name in table.names[:20])
    found = [column for column, name in enumerate(names) if name in vocabulary.SURVEY_RECORDS]
    return found if len(found) > 3 else []


def _guess_text(table: Table, column: int) -> Guess:
    texts = table.cells.column_array(column)
    distinct, times = pc.value_counts(texts.filter(pc.not_equal(texts, ""))).flatten()
    counts = times.to_numpy()
    filled = int(counts.sum())
    words = vocabulary.split_name(table.names[column]) if table.is_named[column] else []
    rank = vocabulary.label_rank(words)
    first = distinct[:50].to_pylist()
    if np.mean([bool(vocabulary.DATE.fullmatch(t)) for t in first]) > 0.8 and rank != 0:
        return Guess("ignored", "dates or times")
    is_sure = rank == 0 and not len(counts) == len(texts) > 10  # ImageJ's "Label" holds names
    if rank is not None and (len(counts) < 0.9 * filled or is_sure or 2 * filled < len(texts)):
        return Guess("label", "classes", rank + (len(counts) == 1) * UNNAMED_RANK)
    if len(counts) > len(texts) * 0.6:
        is_key = vocabulary.is_identifier(words) or vocabulary.may_be_identifier(words)
        has_repeats = len(counts) < 0.9 * len(texts)
        return Guess("name", "text that differs from row to row", 1 - is_key + 3 * has_repeats)
    is_remark = not {"note", "notes", "comment", "comments", "remarks", "unit"}.isdisjoint(words)
    is_remark |= int((counts == 1).sum()) > max(3, 0.7 * len(counts))
    if 1 < len(counts) <= 0.6 * filled and filled > len(texts) / 2 and not is_remark:
        # Classes usually come last, and are more than a yes or a no.
        is_flag = (table.cells.kinds[:, column] == Kind.FLAG).any()
        is_aside = vocabulary.is_identifier(words) or not vocabulary.BOOKKEEPING.isdisjoint(words)
        return Guess("label", "repeated text", UNNAMED_RANK + is_flag + is_aside - column * 1e-6)
    return Guess("ignored", "text")


def _guess_variable(table: Table, column: int) -> Guess:
    """A vector that was saved beside the matrix is no feature."""
    values = table.cells.values[:, column]
    if table.is_whole[column] and 1 < len(np.unique(values)) <= len(values) / 2:
        is_usual = "y" in vocabulary.split_name(table.names[column])
        return Guess("label", "a few whole numbers", UNNAMED_RANK - 2 - is_usual)
    return Guess("ignored", "numbers saved beside the features")


def _guess_by_name(table: Table, column: int) -> Guess | None:
    """For a column of numbers, whose values must bear its name out."""
    name = table.names[column]
    words = vocabulary.split_name(name)
    if not words or (len(words) == 1 and name[-1].isdigit() and not name.startswith("label")):
        return None
    if _is_time(table, column, words):
        return Guess("ignored", "dates or times")
    return _as_classes(table, column, words) or _as_codes(table, column, words)


def _distinct(table: Table, column: int) -> np.ndarray:
    values = table.cells.values[:, column]
    return np.unique(values[~np.isnan(values)])


def _has_repeats(table: Table, column: int) -> bool:
    return len(_distinct(table, column)) <= max(2, table.cells.shape[0] * 0.6)


def _is_time(table: Table, column: int, words: list[str]) -> bool:
    """When a sample was taken. A time that was measured does not rise from row to row."""
    values = table.cells.values[:, column]
    if len(words) == 1 and words[0] in vocabulary.CALENDAR and table.is_whole[column]:
        first, last = vocabulary.CALENDAR[words[0]]
        return not ((values < first) | (values > last)).any()
    is_clock = words[0] in vocabulary.CLOCKS and table.names[column][:2] not in ("T", "T ")
    if not (is_clock and set(words[1:]) <= vocabulary.CLOCKS | vocabulary.TIME_UNITS):
        return False
    steps = np.diff(values)
    starts_again = values[1:] == values[0]
    return len(steps) > 4 and bool(((steps >= 0) | starts_again).all())


def _as_classes(table: Table, column: int, words: list[str]) -> Guess | None:
    rank, is_whole = vocabulary.label_rank(words), table.is_whole[column]
    if rank is None:
        is_indicator = len(words) > 1 and words[0] in vocabulary.LABELS[0] | {"species", "cluster"}
        is_mark = is_indicator and set(_distinct(table, column)) <= {0, 1}
        return Guess("ignored", "marks of one class") if is_mark else None
    distinct = len(_distinct(table, column))
    if words == ["y"] and (not is_whole or {"x", "X"} & set(table.names) or distinct > 100):
        return None
    if _has_repeats(table, column) and (is_whole or (rank < 3 and distinct < 20)):
        return Guess("label", "classes", rank + 0.5 + (distinct == 1) * UNNAMED_RANK)
    if rank == 0 and (words != ["gt"] or is_whole):
        return Guess("ignored", "a target with too many values for classes")
    return None


def _as_codes(table: Table, column: int, words: list[str]) -> Guess | None:
    name, is_whole = table.names[column], table.is_whole[column]
    bookkeeping = Guess("ignored", "codes or dates, not measurements")
    if name.startswith("!"):  # how GEO marks details of the samples
        return bookkeeping
    if vocabulary.is_bookkeeping(words) and (is_whole or words[-1].startswith(("dat", "time"))):
        return bookkeeping
    # "ID (mm)" is an inner diameter.
    is_bare = not name.endswith((")", "]")) and (column == 0 or words[-1] != "id" or name.islower())
    if vocabulary.is_identifier(words) and (is_whole or is_bare):
        return Guess("ignored" if _has_repeats(table, column) else "name", "identifiers", 2)
    if not vocabulary.may_be_identifier(words):
        return None
    values = table.cells.values[:, column]
    is_unique = len(_distinct(table, column)) > 0.9 * len(values)
    is_placed = words != ["n"] and (column == 0 or words[-1] not in ("num", "number", "s", "no"))
    is_count = len(values) > 3 and np.allclose(np.diff(values), values[1] - values[0])
    if is_unique and ((is_whole and is_placed) or is_count):
        return Guess("name", "identifiers", 3)
    is_index = column == 0 and (words[0] == "unnamed" or words == ["index"])
    is_thing = words[0] in vocabulary.THINGS and len(words) == 1 and len(words[0]) > 2
    return bookkeeping if is_whole and (words[-1] == "code" or is_index or is_thing) else None
