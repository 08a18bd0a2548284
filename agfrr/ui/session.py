"""The one owner of Streamlit's session state.

A page keeps what it must remember in a dataclass of its own, and asks for it here by its type.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


def _kept() -> dict[type, Any]:
    return st.session_state.setdefault("kept", {})


def kept(kind: type[T], make: Callable[[], T] | None = None) -> T:
    """This visitor's one `kind`, made on first use."""
    if kind not in _kept():
        _kept()[kind] = (make or kind)()
    return _kept()[kind]


class Lasting(dict[type, Any]):
    """What the pages keep beyond a reload."""


def lasting(kind: type[T]) -> T:
    """Like `kept`, but it outlasts a reload. A new tab starts with a shallow copy."""
    things = kept(Lasting)
    if kind not in things:
        things[kind] = kind()
    return things[kind]


def peek(kind: type[T]) -> T | None:
    return _kept().get(kind)


def keep(value: object) -> None:
    """Replace this visitor's value of that type."""
    _kept()[type(value)] = value


def take(kind: type[T]) -> T | None:
    """Like `peek`, and forget it."""
    return _kept().pop(kind, None)


def widget(key: str, default: Any = None) -> Any:
    """The value of the widget with this key."""
    return st.session_state.get(key, default)


def set_widget(key: str, value: object) -> None:
    """Call it before the widget is drawn."""
    st.session_state[key] = value


def passing(key: str, callback: Callable[[Any], object]) -> Callable[[], None]:
    """An `on_change` that hands the widget's new value to `callback`."""

    def changed() -> None:
        callback(widget(key))

    return changed


def stop_if_stale() -> None:
    """Streamlit ends a stale run, or a closed tab's, when it next touches the session."""
    st.session_state.get("kept")
