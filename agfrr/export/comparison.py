"""The table of a comparison as CSV, as LaTeX and as plain text."""

from __future__ import annotations

from collections.abc import Callable

import pandas as pd

from agfrr.analysis.standings import SCORES, with_deviation
from agfrr.export.tables import csv_bytes

_LATEX = str.maketrans(
    {letter: f"\\{letter}" for letter in "&%$#_{}"}
    # After a line's end, LaTeX would take these for options.
    | {letter: f"{{{letter}}}" for letter in "[*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
    }
)


def readable(table: pd.DataFrame) -> pd.DataFrame:
    """Its main columns, as text under plain headings."""
    columns = {
        "Data": table["data"].str.replace(r"[\x00-\x1f\x7f]", " ", regex=True),
        "Method": table["method"],
    }
    for score, title in SCORES.items():
        if table[score].notna().any():
            columns[f"{title} (%)" if score == "accuracy" else title] = with_deviation(table, score)
    columns["Time (s)"] = table["seconds"].map("{:.3f}".format, na_action="ignore").fillna("")
    return pd.DataFrame(columns)


def comparison_csv(table: pd.DataFrame) -> bytes:
    return csv_bytes(table.round(6))


def comparison_latex(table: pd.DataFrame) -> bytes:
    """A `tabular` that needs no package."""
    cells = readable(table).map(_escaped)
    cells.loc[table["place"] != "", "Method"] = r"\textbf{" + cells["Method"] + "}"
    lines = [
        f"% Mean and standard deviation over the seeds, of which there are {table['seeds'].max()}.",
        "% In bold: the most accurate method, and those that tie with it.",
        rf"\begin{{tabular}}{{ll{'r' * (cells.shape[1] - 2)}}}",
        r"\hline",
        " & ".join(map(_escaped, cells.columns)) + r" \\",
    ]
    for _, rows in cells.groupby("Data", sort=False):
        lines += [r"\hline", *(" & ".join(row) + r" \\" for row in rows.to_numpy())]
    return "\n".join([*lines, r"\hline", r"\end{tabular}", ""]).encode()


def _escaped(text: str) -> str:
    return text.translate(_LATEX) or "--"


WRITERS: dict[str, Callable[[pd.DataFrame], bytes]] = {
    ".csv": comparison_csv,
    ".tex": comparison_latex,
}
