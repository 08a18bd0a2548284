"""Python code that repeats a run."""

from __future__ import annotations

from dataclasses import asdict

from agfrr.export.saved import Saved

_TEMPLATE = """\
{imports}

data = {data}
model = AGFRR(
{arguments}
).fit(data.X)
clusters = model.labels_ + 1  # numbered from 1, as in the app
"""


def write_snippet(saved: Saved) -> str:
    """Each "auto" is written as the value that it came to."""
    arguments = [
        f"    {name}={value!r},{'  # chosen automatically' * (name in saved.automatic)}"
        for name, value in asdict(saved.exact).items()
    ]
    imports, data = _built_in(saved) if saved.recipe else _own_file(saved)
    return _TEMPLATE.format(imports=imports, data=data, arguments="\n".join(arguments))


def _built_in(saved: Saved) -> tuple[str, str]:
    assert saved.recipe
    imports = "from agfrr import AGFRR\nfrom agfrr.data.gallery import Recipe, build"
    options = "".join(f"    {name!r}: {value!r},\n" for name, value in saved.recipe.options)
    braces = f", {{\n{options}}}" if options else ""
    return imports, f"build(Recipe({saved.recipe.key!r}{braces}))"


def _own_file(saved: Saved) -> tuple[str, str]:
    options = saved.reading.to_dict() if saved.reading else {}
    arguments = [f"    {saved.data_name!r},  # the path to your file\n"]
    for name, value in options.items():
        arguments.append(f"    {'sheet' if name == 'part' else name}={value!r},\n")
    return "from agfrr import AGFRR, read_dataset", f"read_dataset(\n{''.join(arguments)})"
