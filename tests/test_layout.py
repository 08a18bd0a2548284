import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports():
    """Each part of the package → the parts and the libraries that it imports."""
    found = defaultdict(set)
    for path in (ROOT / "agfrr").rglob("*.py"):
        part = path.relative_to(ROOT).parts[1].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = ((start + alias.name).removeprefix("agfrr.") for alias in node.names)
                found[part] |= {name.split(".")[0] for name in names} - {part}
    return found


def layers():
    """The parts of the package, in the order of the manual's table."""
    table = (ROOT / "docs/library.md").read_text("utf-8").partition("## Layout")[2]
    return re.findall(r"^\| `(\w+)(?:/|\.py)` \|", table, re.MULTILINE)


def test_each_part_imports_only_those_above_it_in_the_manuals_table():
    order, found = layers(), imports()
    assert set(order) == found.keys() - {"__init__", "__main__"}
    for place, part in enumerate(order):
        assert (part, found[part] & set(order[place:])) == (part, set())


def test_few_modules_lie_loose():
    assert len(list((ROOT / "agfrr").glob("*.py"))) <= 4


def test_one_module_owns_the_session_state():
    sources = [*(ROOT / "agfrr").rglob("*.py"), *(ROOT / "pages").glob("*.py"), ROOT / "app.py"]
    users = [path.name for path in sources if "session_state" in path.read_text("utf-8")]
    assert users == ["session.py"]


def test_no_warning_filter_outlasts_the_call_that_needs_it():
    for path in (ROOT / "agfrr").rglob("*.py"):
        assert not re.search("filterwarnings|simplefilter", path.read_text("utf-8")), path


def test_only_the_app_and_its_launcher_import_streamlit():
    assert {part for part, used in imports().items() if "streamlit" in used} == {"ui", "cli"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", ["README.md", "docs/library.md", "docs/baselines.md"])
def test_the_manuals_examples_run(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    example, *_ = re.findall(r"```python\n(.*?)```", Path(name).read_text("utf-8"), re.DOTALL)
    exec(example, names := {})
    assert len(names["model"].labels_) == len(names["data"].X)
