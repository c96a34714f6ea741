"""Exercises: questions with explained options, and functions that are checked in the page."""

from esik_site.exercises.markup import decorate

__all__ = ["decorate"]
