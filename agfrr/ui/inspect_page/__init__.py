"""The Inspect page. Nothing is imported here, so other pages can use `selection` cheaply."""
