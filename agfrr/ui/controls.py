"""A widget for any `Parameter`."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import streamlit as st

from agfrr.lessons.glossary import term_for
from agfrr.settings import AUTO, Parameter
from agfrr.ui import session

_DECADE = (1, 1.5, 2, 3, 5, 7)
_SPECIAL_NAMES = {AUTO: "auto", None: "all"}


@dataclass
class _Handle:
    """A widget as the browser has it."""

    key: str
    number: int
    start: Any
    value: Any


class _Handles(dict[str, _Handle]):
    pass


def format_value(value: Any) -> str:
    """A setting's number as the sliders show it."""
    if value in _SPECIAL_NAMES:
        return _SPECIAL_NAMES[value]
    return f"{value:,}" if isinstance(value, int) else f"{value:.6g}"


@cache
def _numbers(low: float, high: float, step: float | None, integer: bool, log: bool) -> list[float]:
    if log:
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
        inner = [float(f"{digits}e{power}") for power in powers for digits in _DECADE]
    elif integer and not step:
        # Single steps where they matter, and longer ones as the numbers grow.
        inner = [n for n in range(int(low), int(high)) if n <= 60 or n % _stride(n) == 0]
    else:
        step = step or (high - low) / 100
        inner = [round(low + step * index, 10) for index in range(round((high - low) / step))]
    return [low, *(number for number in inner if low < number < high), high]


def _stride(number: int) -> int:
    return 5 * 10 ** (len(str(number // 2)) - 2)


def stops(parameter: Parameter, *extra: Any) -> list[Any]:
    """The positions of a parameter's slider, with the `extra` values among them."""
    numbers = _numbers(
        parameter.minimum,
        parameter.maximum,
        parameter.step,
        parameter.integer,
        parameter.logarithmic,
    )
    zero = [0] if parameter.lowest == 0 and parameter.logarithmic else []
    given = [value for value in extra if value not in _SPECIAL_NAMES]
    kind = round if parameter.integer else float
    # A slider tells its stops apart by their text, so the last of any two that read alike stays.
    distinct = {format_value(kind(number)): kind(number) for number in (*zero, *numbers, *given)}
    ends = [[special] * (special in parameter.special) for special in (AUTO, None)]
    return [*ends[0], *sorted(distinct.values()), *ends[1]]


def parameter_widget(
    parameter: Parameter,
    value: Any,
    on_change: Callable[[Any], None],
    *,
    key: str,
    resolved: Any = AUTO,
) -> None:
    """Show `value`, and call `on_change(new value)` before the next rerun if the visitor moves it.

    The caller keeps the value. Where it is "auto", `resolved` is what that came to.
    """
    label, shown = parameter.label, value
    if value == AUTO and not parameter.choices:
        label += " (automatic)"
        shown = float(f"{resolved:.3g}") if isinstance(resolved, float) else resolved
    handle = _handle_at(key, shown)

    def moved(to: Any) -> None:
        if to != handle.value:  # Streamlit also calls this for a replaced widget that stood still.
            on_change(to)
            handle.value = to

    common: dict[str, Any] = {
        "key": handle.key,
        "help": _help(parameter),
        "on_change": session.passing(handle.key, moved),
    }
    if parameter.choices:
        names = ({AUTO: "Automatic"} if AUTO in parameter.special else {}) | dict(parameter.choices)
        if value == AUTO and resolved in parameter.choices:
            label += f" (automatic: {names[resolved]})"
        place = list(names).index(shown)
        position = st.selectbox(label, list(names), place, names.__getitem__, **common)
    else:
        options = stops(parameter, handle.start, shown)
        position = st.select_slider(label, options, shown, format_value, **common)
    if position != shown:  # A move whose callback was cut short, or came with a new connection.
        moved(position)
        st.rerun()


def _handle_at(key: str, value: Any) -> _Handle:
    """The app never moves a widget: it puts a new one in its place.

    A browser that is a moment behind sends the old position back, which would pass for a move.
    """
    handles = session.kept(_Handles)
    if key not in handles:
        handles[key] = _Handle(key, 0, value, value)
    elif handles[key].value != value:
        number = handles[key].number + 1
        handles[key] = _Handle(f"{key}--{number}", number, value, value)
    return handles[key]


def _help(parameter: Parameter) -> str:
    sentences = [parameter.help]
    if AUTO in parameter.special and not parameter.choices:
        sentences.append("The far left is automatic.")
    if term := term_for(parameter.name):
        sentences.append(f"[More in the glossary](learn?term={term})")
    return " ".join(sentences)
