"""Builds `etude/bundled`: all that Etude needs beside its own Python. It is not part of the wheel."""
