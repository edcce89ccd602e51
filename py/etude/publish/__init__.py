"""Turns a proved course into files to host or hand out."""
