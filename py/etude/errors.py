class EtudeError(Exception):
    """Something that the user can put right. Commands print it without a traceback."""
