"""Python code that repeats a run."""

from __future__ import annotations

from dataclasses import replace

import agfrr
from agfrr import methods
from agfrr.data.gallery import FileEntry, Recipe
from agfrr.export.saved import Saved

_ESTIMATOR = """\
model = {name}(
{arguments}
).fit(data.X)
clusters = model.labels_ + 1  # numbered from 1, as in the app
"""
_PIPELINE = """\
settings = Settings().changed(
{arguments}
)
result = pipeline.run(pipeline.prepare(data.X, connectivity=data.connectivity), settings)
clusters = result.labels + 1  # numbered from 1, as in the app
"""


def write_snippet(saved: Saved) -> str:
    """Each "auto" is written as the value that it came to."""
    if saved.recipe and isinstance(file := saved.recipe.entry, FileEntry):
        saved = replace(saved, recipe=None, data_name=file.key, reading=file.reading)
    values, name = methods.values_of(saved.exact), methods.entry_of(saved.settings).name
    if name in agfrr.__all__:
        del values["method"]
        names, imports, fit = [name], [], _ESTIMATOR
    else:
        names, imports, fit = ["pipeline"], ["from agfrr.settings import Settings"], _PIPELINE
    if saved.recipe:
        imports.insert(0, "from agfrr.data.gallery import Recipe, build")
    else:
        names.append("read_dataset")
    arguments = "\n".join(
        f"    {setting}={value!r},{'  # chosen automatically' * (setting in saved.automatic)}"
        for setting, value in values.items()
    )
    if fit is _ESTIMATOR and values["context"]:
        arguments += "\n    connectivity=data.connectivity,"
    data = _built_in(saved.recipe) if saved.recipe else _own_file(saved)
    lines = [f"from agfrr import {', '.join(names)}", *imports, "", f"data = {data}"]
    return "\n".join([*lines, fit.format(name=name, arguments=arguments)])


def _built_in(recipe: Recipe) -> str:
    options = "".join(f"    {name!r}: {value!r},\n" for name, value in recipe.options)
    braces = f", {{\n{options}}}" if options else ""
    return f"build(Recipe({recipe.key!r}{braces}))"


def _own_file(saved: Saved) -> str:
    options = saved.reading.to_dict() if saved.reading else {}
    arguments = [f"    {saved.data_name!r},  # the path to your file\n"]
    for name, value in options.items():
        arguments.append(f"    {'sheet' if name == 'part' else name}={value!r},\n")
    if options.get("labelled_only"):
        arguments.append("    labels_file=None,  # the path, if the classes are in a second file\n")
    return f"read_dataset(\n{''.join(arguments)})"
