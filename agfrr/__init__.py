"""Subspace clustering with adaptive graph-regularized fixed-rank representation."""
