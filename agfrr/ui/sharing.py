"""Opening what was shared: a link, or a settings file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from agfrr.core.errors import DataError, SettingError
from agfrr.export.link import link_part, read_query
from agfrr.export.saved import Saved
from agfrr.ui import naming, results, session, state

_OTHER_KEYS = ("lesson", "term", "utm_", "fbclid", "gclid")
_LARGEST_FILE_MEGABYTES = 10


@dataclass
class _SettingsFiles:
    count: int = 0
    just_restored: bool = False


def open_link(query: dict[str, str]) -> None:
    """Apply an address's query, if it holds a link."""
    if not link_part(query):
        return
    query = {name: text for name, text in query.items() if not name.startswith(_OTHER_KEYS)}
    saved = read_query(query, fallback=state.opening_example())
    if saved.ignored:
        state.notify("Part of this link was ignored", "\n".join(saved.ignored))
    assert saved.recipe
    try:
        state.use(saved.recipe)
        _restore_automatic(saved)
    except DataError as error:
        state.notify("This link could not be opened", error)


def _restore_automatic(saved: Saved) -> None:
    """A setting is automatic again only if today's rules give the values that were saved."""
    state.set_settings(saved.settings)
    if saved.automatic:
        today = results.resolved_settings()
        if any(
            today is None or today.as_dict()[name] != value
            for name, value in saved.automatic.items()
        ):
            state.set_settings(saved.exact)


def use_saved(saved: Saved) -> None:
    """Apply a settings file to the current data, which was read or built as the file says."""
    _restore_automatic(saved)
    if saved.names:
        naming.own().names = saved.names
    if saved.ignored:
        state.notify("The settings are restored, but not all as saved", "\n".join(saved.ignored))
    session.kept(_SettingsFiles).just_restored = not saved.ignored


def draw_settings_upload(use_for_own_data: Callable[[Saved], None]) -> None:
    """Take a settings file. One that was made for an upload is handed to `use_for_own_data`."""
    files = session.kept(_SettingsFiles)
    key = f"settings-file-{files.count}"

    def taken() -> None:
        if file := session.widget(key):
            files.count += 1  # The next uploader is empty.
            _open_file(file.getvalue(), use_for_own_data)

    st.file_uploader(
        "A settings file, saved earlier under “Download and share”",
        key=key,
        on_change=taken,
        max_upload_size=_LARGEST_FILE_MEGABYTES,
        help="It brings back every setting, and how your file was read. Add it before or after "
        "the data.",
    )
    if files.just_restored:
        files.just_restored = False
        st.toast("The settings are restored.", icon=":material/check_circle:")


def _open_file(content: bytes, use_for_own_data: Callable[[Saved], None]) -> None:
    from agfrr.export.settings_file import read_settings  # The readers are slow to import.

    try:
        saved = read_settings(content)
        if saved.recipe:
            state.use(saved.recipe)
            use_saved(saved)
        else:
            use_for_own_data(saved)
    except (DataError, SettingError) as error:
        state.notify("The settings were not changed", error)
