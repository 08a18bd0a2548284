"""The built-in data: generators and the gallery."""
