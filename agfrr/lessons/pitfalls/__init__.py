"""Lesson 8: six ways in which the pictures mislead."""
