"""Short phrases for notes and messages."""

from collections.abc import Iterable

LONGEST_QUOTE = 40


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[: LONGEST_QUOTE - 1]}…”" if len(text) > LONGEST_QUOTE else f"“{text}”"


def listed(texts: Iterable[str], shown: int = 5) -> str:
    """The first few texts in quotes, and how many more there are."""
    texts = list(texts)
    more = f" and {len(texts) - shown:,} more" if len(texts) > shown else ""
    return ", ".join(map(quoted, texts[:shown])) + more
