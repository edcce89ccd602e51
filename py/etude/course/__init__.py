"""Reads and proves a course folder."""
