"""Marks learners' work by running it again."""
