"""Compares and explains what the runner gave back. Standard library only."""
