"""Data sets: generated, built in or read from files, and their scaling."""
