"""Decide which columns are features, and which hold the classes or the samples' names."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from agfrr.core.errors import DataError, Note, Remedy
from agfrr.io import headings, limits
from agfrr.io.cells import DURATION, TEXT, matches, trimmed
from agfrr.io.options import ReadOptions, Role
from agfrr.io.table import Table
from agfrr.io.wording import listed, quoted

MOST_LEVELS = 30
"""Of a column of categories that becomes a feature unasked."""
DATE = re.compile(
    r"^(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|(\d\d?[-. ]+)?[A-Za-z]{3,9}[-. ]+(\d\d?, )?\d{4})([ T].*)?$"
)
OWN_COLUMN = re.compile(r"(agfrr_)?(cluster|cluster_name|confidence|outlier_score)(_\d+)?")
KNOWN = frozenset(headings.IDS + headings.DATES + headings.CLASSES)
UNHEADED = 100  # the rank of a guess that no heading backs


class Guess(NamedTuple):
    """Why a column is no feature. Of several labels or names, the one of lowest rank is used."""

    role: Role
    reason: str
    rank: float = UNHEADED


CATEGORIES = Guess("label", "categories")
TICKS = Guess("ignored", "categories")
"""One word or a blank, as a survey's tick boxes give."""
DECLARED = {"name": Guess("name", "names", -1)}
DECLARED["label"] = DECLARED["guess"] = Guess("label", "classes", -1)
SINGLE: dict[Role, str] = {"label": "true classes", "name": "samples' names"}


@dataclass(frozen=True)
class Roles:
    of_columns: tuple[Role, ...]
    notes: tuple[str, ...] = ()
    categories: frozenset[int] = frozenset()
    """The columns of repeated text, whatever their role."""
    identifiers: tuple[int, ...] = ()
    """The columns that could name the samples."""
    label_is_guess: bool = False

    def columns(self, role: Role) -> list[int]:
        return [column for column, given in enumerate(self.of_columns) if given == role]


def assign_roles(table: Table, options: ReadOptions) -> Roles:
    """The user's choices, and a guess for every other column."""
    chosen, guesses, notes = _find_chosen(table, options), _guess(table), list[str]()
    categories = frozenset(c for c, guess in guesses.items() if guess.reason == "categories")
    for column, declared in table.declared.items():
        guess = guesses.pop(column, Guess("ignored", "saved beside the features"))
        if declared != "feature":
            guess = guess._replace(rank=UNHEADED + 1) if guess == CATEGORIES else guess
            guesses[column] = DECLARED.get(declared, guess)
    identifiers = tuple(sorted(c for c, guess in guesses.items() if guess.role == "name"))
    answers = {column for column, guess in guesses.items() if guess in (CATEGORIES, TICKS)}
    if len(answers) > len(table.names) - len(guesses) and table.matrix is None:
        guesses = {column: guess for column, guess in guesses.items() if column not in answers}
    roles = [
        chosen.get(c, "ignored" if c in guesses else "feature") for c in range(len(table.names))
    ]
    is_guess = False
    for role, meaning in SINGLE.items():
        if roles.count(role) > 1:
            raise DataError(f"Only one column can hold the {meaning}. Set the others to ignored.")
        # Classes usually come last, and names first.
        rivals = sorted((c for c in guesses if guesses[c].role == role), reverse=role == "label")
        best = min(rivals, key=lambda column: guesses[column].rank, default=None)
        # Once the user has overruled the best guess, no runner-up steps in.
        if best is None or best in chosen or role in roles:
            continue
        roles[best], name, rank = role, table.names[best], guesses.pop(best).rank
        if role == "label" and (
            is_guess := rank >= UNHEADED or table.declared.get(best) == "guess"
        ):
            note = f"{quoted(name)} may hold classes. The clusters are set beside it, not scored."
            notes.append(Note(note, Remedy("labels", name)))
        elif table.declared.get(best) != "name":
            line = "the row " * (table.is_transposed and table.is_grid and role == "name")
            notes.append(f"Took {line}{quoted(name)} as the {meaning}.")
    by_reason: dict[str, list[str]] = {}
    for column in sorted(guesses.keys() - chosen.keys()):
        by_reason.setdefault(guesses[column].reason, []).append(table.names[column])
    for reason, names in by_reason.items():
        remedy = Remedy("roles", "feature") if reason == "categories" else None
        notes.append(Note(f"Did not cluster {listed(names)}: {reason}.", remedy))
    found = Roles(tuple(roles), tuple(notes), categories, identifiers, is_guess)
    return replace(found, notes=(*notes, *_doubts(table, found, chosen)))


def _find_chosen(table: Table, options: ReadOptions) -> dict[int, Role]:
    columns = {name.casefold(): column for column, name in enumerate(table.names)}
    columns |= {name: column for column, name in enumerate(table.names)}
    chosen = {}
    for name, role in options.roles:
        column = columns.get(name, columns.get(name.strip().casefold()))
        if column is not None:
            chosen[column] = role
        elif not (role == "ignored" and name in turned_names(table)):
            likely = np.array(table.names)[np.argsort(table.is_numeric, kind="stable")]
            raise DataError(
                f"There is no column called {quoted(name)}. Choose one of {listed(likely, 8)}."
            )
    return chosen


def turned_names(table: Table) -> list[str]:
    """The headings of the file's columns, where those are the samples. They can be ignored too."""
    return table.cells.texts(np.s_[:, 0]) if table.is_transposed and table.is_grid else []


def _guess(table: Table) -> dict[int, Guess]:
    if (table.cells.is_text.any(axis=0) & ~table.is_numeric).sum() > limits.MAX_TEXT_COLUMNS:
        raise DataError(f"Over {limits.MAX_TEXT_COLUMNS:,} columns hold text. Keep fewer of them.")
    guesses = {c: _guess_text(table, c) for c in np.flatnonzero(~table.is_numeric).tolist()}
    if table.is_shaped:
        return guesses
    guesses |= _find_counts(table)
    for column in np.flatnonzero(table.is_numeric & table.is_named).tolist():
        if guess := _guess_by_heading(table, column):
            guesses[column] = guess
    unnamed = np.flatnonzero(table.is_numeric & ~table.is_named).tolist()
    has_header = table.is_named[: len(table.names) - table.n_joined].any()
    for column in unnamed if has_header and table.is_grid else ():
        if column == 0 and len(table.names) > 2 and table.is_named[1]:
            guesses[column] = Guess("name", "a saved index")
        elif table.cells.is_number[:, column].mean() < 0.5:
            guesses[column] = Guess("ignored", "a few numbers beside the table")
    # A download of this app's may come back as a new file.
    own = list(takewhile(OWN_COLUMN.fullmatch, reversed(table.names)))
    if any("outlier_score" in name for name in own):
        columns = range(len(table.names) - len(own), len(table.names))
        guesses |= dict.fromkeys(columns, Guess("ignored", "results of an earlier run"))
    return guesses


def _guess_text(table: Table, column: int) -> Guess:
    texts = trimmed(table.cells.written(np.s_[:, column]))
    distinct, times = pc.value_counts(texts.filter(pc.not_equal(texts, ""))).flatten()
    counts, word = times.to_numpy(), headings.word(table.names[column])
    if len(counts) < 2 and not (table.cells.kinds[:, column] == TEXT).any():
        return Guess("ignored", "no values")
    if word in headings.CLASSES and not len(counts) == len(texts) > 10:
        return Guess("label", "categories", headings.CLASSES.index(word) + 50 * (len(counts) < 2))
    is_date = [bool(DATE.match(text)) for text in distinct[:20].to_pylist()]
    if word in headings.DATES or sum(is_date) > 0.8 * len(is_date):
        return Guess("ignored", "dates")
    if len(counts) > 0.6 * len(texts):
        return Guess("name", "names", (word not in headings.IDS) + 2 * (len(counts) < len(texts)))
    if len(counts) == 1 < counts.sum() < len(texts):
        return TICKS
    if len(counts) < 2 or len(counts) > 0.6 * counts.sum() or word in headings.IDS:
        return Guess("ignored", "text" if len(counts) > 1 else "one value only")
    return CATEGORIES if len(counts) <= MOST_LEVELS else CATEGORIES._replace(rank=UNHEADED + 0.5)


def _guess_by_heading(table: Table, column: int) -> Guess | None:
    """For a column of numbers, whose values must bear its heading out: NO is a gas too."""
    word = headings.word(table.names[column])
    if word not in KNOWN:
        return None
    values, is_whole = table.cells.values[:, column], table.is_whole[column]
    values = values[~np.isnan(values)]
    n_distinct = len(np.unique(values))
    has_repeats = n_distinct <= max(2, 0.6 * len(values))
    if word in headings.IDS:
        guess = Guess("ignored" if has_repeats else "name", "identifiers", 2)
        is_even = len(values) > 3 and np.allclose(np.diff(values, 2), 0)
        return guess if is_whole or is_even or word == "id" else None
    if word in ("time", "time(s)"):  # One that was measured does not rise from row to row.
        is_clock = len(values) > 4 and ((np.diff(values) >= 0) | (values[1:] == values[0])).all()
        return Guess("ignored", "dates") if is_clock else None
    if word in headings.DATES:
        return Guess("ignored", "dates")
    if word == "y" and not (is_whole and has_repeats and {"x", "X"}.isdisjoint(table.names)):
        return None
    if has_repeats:
        return Guess("label", "classes", headings.CLASSES.index(word) + 0.5 + 50 * (n_distinct < 2))
    return Guess("ignored", "a target with too many values for classes")


def _find_counts(table: Table) -> dict[int, Guess]:
    """Whole numbers that plainly number or identify the rows."""
    if table.cells.shape[0] < 4:
        return {}
    top, found, orders = table.cells.values[:200], {}, {}
    has_repeats = (np.diff(np.sort(top[:, table.is_whole], axis=0), axis=0) == 0).mean(axis=0) > 0.1
    for column in np.flatnonzero(table.is_whole)[~has_repeats][:50].tolist():
        values = table.cells.values[table.cells.is_number[:, column], column]
        size, texts = len(values), trimmed(table.cells.written(np.s_[:200, column]))
        if size < 4 or (table.cells.kinds[0, column] == DURATION):
            continue
        span, is_unique, steps = np.ptp(values) + 1, len(np.unique(values)) == size, np.diff(values)
        is_fixed = len(f"{values.min():.0f}") == len(f"{values.max():.0f}")
        lengths = pc.binary_length(texts).to_numpy()[matches(texts, r"^\d+$")]
        is_padded = matches(texts, r"^0\d+$").any() and np.ptp(lengths) == 0
        is_padded &= table.is_whole.sum() < 0.5 * top.shape[1] + 4  # or all numbers are padded
        is_long = values.min() > (1e11 if column else min(1e11, max(1e6, 1000 * span)))  # 20240377
        is_rising = column == 0 and size > 9 and (steps > 0).all() and (steps == 1).mean() > 0.7
        if is_padded or (is_fixed and is_long):
            found[column] = Guess("name", "identifiers")
        elif is_rising or ((steps == 1).mean() > 0.9 and (size > 6 or column == 0)):
            found[column] = Guess("name", "a count of the rows")
        # So many whole numbers in so short a range would not all differ by chance.
        elif is_unique and size > 9 and (span == size or size**2 > 30 * span):
            orders[column] = Guess("name", "a count of the rows")
    is_of_ranks = len(orders) >= min(3, table.is_numeric.sum() / 2)
    return found if is_of_ranks else found | orders


def _doubts(table: Table, roles: Roles, chosen: dict[int, Role]) -> list[str]:
    """A feature at the table's edge that may be classes or IDs stays one, with a note."""
    features, notes = roles.columns("feature"), list[str]()
    truths = [] if roles.label_is_guess else roles.columns("label")
    if len(features) < 3 or table.is_whole[features].mean() > 0.5:
        return notes
    for column in sorted({features[0], features[-1]} - chosen.keys() - table.declared.keys()):
        values, name = table.cells.values[:, column], table.names[column]
        size = len(np.unique(values)) if table.is_whole[column] else 0
        if 1 < size <= min(20, len(values) / 4):
            if all(size == len(set(table.cells.texts(np.s_[:, truth]))) for truth in truths):
                note = f"Clustered by {quoted(name)} too, whose {size} values may be classes."
                notes.append(Note(note, Remedy("labels", name)))
        elif size == len(values) > 9 and column == 0:
            note = f"Clustered by {quoted(name)} too, whose whole numbers all differ, as IDs do."
            notes.append(Note(note, Remedy("roles", "ignored")))
    return notes
