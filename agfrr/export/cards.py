"""The clusters' cards, as HTML for the app and for the report."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

from agfrr.analysis.wording import Summary, Trait
from agfrr.auto.splits import HOLDS
from agfrr.core.dataset import Dataset
from agfrr.inspection.sample import typical_members
from agfrr.pipeline.result import Result
from agfrr.plots import images, style

CARDS_READING = (
    "The figures are the cluster's median or share against that of all other samples. “Stable” is "
    "how much of it is found again when the data is clustered in other ways, or in random parts."
)
CARD_STYLES = """
.cluster-cards { display: grid; gap: 0.6rem; overflow-wrap: anywhere;
    grid-template-columns: repeat(auto-fit, minmax(min(var(--least), 100%), 1fr)); }
.cluster-cards article { border: 1px solid #868BA14D; border-top: 4px solid; border-radius: 0.5rem;
    padding: 0.6rem 0.8rem; font-size: 0.875rem; line-height: 1.4; break-inside: avoid; }
.cluster-cards b { display: block; font-size: 1rem; line-height: 1.25; }
.cluster-cards small { display: block; margin: 0.2rem 0 0.4rem; font-size: 0.8rem; opacity: 0.8; }
.cluster-cards ul { margin: 0; padding: 0; list-style: none; }
.cluster-cards li { font: inherit; margin: 0; padding-left: 0.8rem; text-indent: -0.8rem; }
.cluster-cards li span { opacity: 0.75; font-size: 0.8rem; margin-left: 0.15rem; }
.cluster-cards ul + small { margin: 0.4rem 0 0; }
.cluster-cards img { height: 2.4rem; margin-right: 2px; border-radius: 3px; }
"""
_PICTURES = 4


def _steadiness(result: Result, cluster: int) -> str:
    if result.trust.reliability == "none":
        return "not reliable"
    stability = round(float(result.trust.stability[cluster]), 2)
    return f"{'firm' if stability >= HOLDS else 'tentative'}, {stability:.0%} stable"


def cards_html(data: Dataset, result: Result, summaries: Mapping[int, Summary], most: int) -> str:
    """The `most` largest clusters, in the order of their numbers."""
    largest = sorted(summaries, key=lambda cluster: -summaries[cluster].size)[:most]
    cards = "".join(_card(data, result, at, summaries[at]) for at in sorted(largest))
    least = 18 if len(largest) in (5, 6, 9) else 15  # In rem: three to a row leaves no lone card.
    return f'<div class="cluster-cards" style="--least: {least}rem">{cards}</div>'


def _card(data: Dataset, result: Result, cluster: int, summary: Summary) -> str:
    share = summary.size / len(result.labels)
    size = f"{summary.size:,} sample{'s' * (summary.size > 1)} ({share:.{int(share < 0.01)}%})"
    body = _list(summary.traits)
    if summary.side_traits:
        body += f"<small>Also, though not clustered:</small>{_list(summary.side_traits)}"
    if data.image_shape:
        pictures = images.thumbnails(data, typical_members(result, cluster, _PICTURES), 64)
        body += "".join(f'<img alt="A typical member" src="{uri}">' for uri in pictures)
    return (
        f'<article style="border-top-color: {style.colour(cluster)}">'
        f"<b>{escape(data.cluster_name(cluster))}</b>"
        f"<small>{size} · {_steadiness(result, cluster)}</small>{body}</article>"
    )


def _list(traits: tuple[Trait, ...]) -> str:
    lines = (f"<li>{escape(words)} <span>{figures}</span></li>" for words, figures in traits)
    return f"<ul>{''.join(lines)}</ul>"
