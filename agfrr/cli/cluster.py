"""`agfrr cluster`: from a file to a file."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from agfrr import methods, pipeline
from agfrr.analysis.verdict import RELIABILITY, looks_like_noise
from agfrr.cli.output import check_output, write_output
from agfrr.cli.terminal import progress_line, say, with_remedy
from agfrr.cluster.scores import score_labels
from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError
from agfrr.export.formats import CONTENTS, file_bytes, omission
from agfrr.export.rereading import reread
from agfrr.export.saved import Saved, automatic_names
from agfrr.export.settings_file import read_settings
from agfrr.inspection.relation import relation
from agfrr.io import Document, Reading, ReadOptions, Role
from agfrr.pipeline.result import Result
from agfrr.settings import Settings

Show = Callable[[str], None]


def cluster_file(options: Namespace) -> None:
    """Notes come only after success, so that a failure is one line."""
    inputs = options.file, options.settings, options.labels_file
    suffix = check_output(options.output, CONTENTS, *inputs)
    with progress_line() as show:
        show(f"Reading {options.file.name}")
        data, saved = _read(options)
        settings = _search(data, saved.settings, show) if options.auto else saved.exact
        result = _run(data, settings, show)
        show("Writing")
        chosen = settings if options.auto else saved.settings
        record = Saved.of(data, chosen, result.settings, saved.reading)
        content = file_bytes(suffix, data, result, record)
        notes = [*(f"Settings file: {note}" for note in saved.ignored), *data.notes]
        automatic = list(methods.values_of(chosen)) if options.auto else automatic_names(settings)
        notes += _findings(data, result, automatic)
    write_output(content, options.output)
    for note in filter(None, [*notes, omission(suffix, data)]):
        say(with_remedy(note))


def _read(options: Namespace) -> tuple[Dataset, Saved]:
    saved = read_settings(options.settings.read_bytes()) if options.settings else Saved(Settings())
    document = Document(sys.stdin.buffer if str(options.file) == "-" else options.file)
    labels = Document(options.labels_file) if options.labels_file else None
    given = _reading_options(options)
    saved = replace(saved, reading=(saved.reading or ReadOptions()).overruled_by(given))
    reading, saved = reread(document, saved, labels, options.labels)
    if (strict := reading.options.overruled_by(given)) != reading.options:
        # A sheet or column that the file lacks is passed over if stored, but not if typed.
        reading = Reading(document, strict, labels).attempt()
    if reading.data is None:
        assert reading.problem
        raise DataError(reading.problem, reading.problem.remedy)
    if methods.changed(saved.exact, **options.set) != saved.exact:
        # The automatic values follow the others, as they do in the app.
        settings = methods.changed(saved.settings, **options.set)
        saved = replace(saved, settings=settings, automatic={})
    return reading.data, saved


def _reading_options(options: Namespace) -> ReadOptions:
    roles: dict[str, Role] = dict.fromkeys(options.feature, "feature")
    roles |= dict.fromkeys(options.ignore, "ignored")
    if options.names is not None:
        roles[options.names] = "name"
    layout = options.sheet, options.transpose, options.header, options.decimal, options.encoding
    switches = {name: getattr(options, name) for name in ("cube", "ordered", "labelled_only")}
    return ReadOptions(*layout, missing=tuple(options.missing), **switches).with_roles(roles)


def _search(data: Dataset, settings: Settings, show: Show) -> Settings:
    from agfrr.tuning.search import find_settings

    def on_progress(fraction: float) -> None:
        show(f"Searching for good settings: {fraction:.0%}")

    on_progress(0)
    return find_settings(data.X, settings, on_progress, data.connectivity)[0].settings


def _run(data: Dataset, settings: Settings, show: Show) -> Result:
    show("Preparing {:,} samples with {:,} features".format(*data.X.shape))
    return pipeline.run(
        pipeline.prepare(data.X, settings.scale, connectivity=data.connectivity),
        settings,
        lambda share: show(f"Finding the clusters: {share:.0%}"),
    )


def _findings(data: Dataset, result: Result, automatic: list[str]) -> list[str]:
    lines = []
    if automatic:
        values = (f"{name}={result.settings.as_dict()[name]}" for name in automatic)
        lines.append(f"Chosen automatically: {', '.join(values)}.")
    sizes = ", ".join(map(str, np.bincount(result.labels)))
    height, width = data.X.shape
    lines.append(f"Clustered {height:,} samples by {width:,} features. Cluster sizes: {sizes}.")
    if data.truth is not None:
        scores = score_labels(data.truth, result.labels)
        lines.append(
            f"Against the true classes: accuracy {scores.accuracy:.3f}, NMI {scores.nmi:.3f}, "
            f"ARI {scores.ari:.3f}."
        )
    elif data.y is not None:
        lines.append(relation(data, result.labels))
    if not result.solution.converged:
        lines.append(
            "Warning: the solver stopped before it converged. Allow it more iterations, as with "
            f"--set max_iter={2 * result.settings.max_iter}."
        )
    if looks_like_noise(data, result):
        lines.append(f"Warning: no structure found. {RELIABILITY['none']}")
    elif result.has_structure:
        lines.append(RELIABILITY[result.trust.reliability])
    return lines
