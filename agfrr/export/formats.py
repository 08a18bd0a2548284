"""The kinds of file that a result can be saved as."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from agfrr.core.dataset import Dataset
    from agfrr.export.saved import Saved
    from agfrr.pipeline.result import Result

CONTENTS: Final = {
    ".csv": "clusters",
    ".xlsx": "clusters",
    ".html": "report",
    ".npz": "matrices",
    ".mat": "matrices",
    ".json": "settings",
}


def file_bytes(suffix: str, data: Dataset, result: Result, saved: Saved) -> bytes:
    """The file for one of the `CONTENTS`. Only the libraries that it needs are imported."""
    if CONTENTS[suffix] in ("clusters", "report"):
        from agfrr.analysis.naming import with_names

        data = with_names(data, result.labels, saved.names)
    if CONTENTS[suffix] == "clusters":
        from agfrr.export.rows import rows_csv, rows_xlsx

        return (rows_csv if suffix == ".csv" else rows_xlsx)(data, result)
    if CONTENTS[suffix] == "matrices":
        from agfrr.export.matrices import mat_bytes, npz_bytes

        return (npz_bytes if suffix == ".npz" else mat_bytes)(result)
    if CONTENTS[suffix] == "report":
        from agfrr.export.report import report_html

        return report_html(data, result, saved).encode()
    from agfrr.export.settings_file import write_settings

    return write_settings(saved)


def omission(suffix: str, data: Dataset) -> str | None:
    """What a file of this kind leaves out for data of this size, in plain words."""
    if suffix == ".xlsx":
        from agfrr.export import rows

        return rows.size_note(data)
    if CONTENTS[suffix] == "matrices":
        from agfrr.export import matrices

        return matrices.size_note(data.X.shape[0])
    return None
