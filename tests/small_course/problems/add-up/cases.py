EXAMPLES = {"small numbers": "2\n3\n"}
HIDDEN = {"a negative number": "-7\n3\n"}
