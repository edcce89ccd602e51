"""Runs code on inputs and gives back plain data. Standard library only."""
