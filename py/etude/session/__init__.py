"""The tasks that a page, or a command, can ask of Pyodide."""
