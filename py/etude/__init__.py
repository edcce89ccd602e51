"""Python practice that runs wholly in the browser."""
