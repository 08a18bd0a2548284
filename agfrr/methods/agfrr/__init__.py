"""AGFRR's model and its two solvers."""
