"""Scores of one clustering that need no classes. Higher is better."""

from __future__ import annotations

import numpy as np
from scipy.special import entr

_BORROWED = 0.05


def evenness(labels: np.ndarray, count: int) -> float:
    """1 for `count` clusters of one size, and near 0 if all but one are splinters."""
    return float(entr(np.bincount(labels) / len(labels)).sum() / np.log(max(count, 2)))


def flatness(whitened: np.ndarray, labels: np.ndarray) -> float:
    """The nats a sample that are saved by describing each cluster as a Gaussian of its own.

    Thin clusters save the most. No scaling of the features changes it, so it favours no view.
    """
    n, d = whitened.shape
    saved, prior = 0.0, _BORROWED * d
    for number in np.unique(labels):
        members = whitened[labels == number]
        size, centred = len(members), members - members.mean(axis=0)
        shape = (centred.T @ centred + prior * np.eye(d)) / (size + prior)
        saved += size * (np.log(size / n) - np.linalg.slogdet(shape)[1] / 2) - d * (d + 3) / 4
    return float(saved / n)
