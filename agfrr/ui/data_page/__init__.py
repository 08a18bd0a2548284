"""The Data page: a file of the visitor's own, and the gallery."""
