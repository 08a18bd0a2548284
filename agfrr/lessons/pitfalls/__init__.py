"""Lesson 8: five ways in which the pictures mislead."""
