EXAMPLES = {"a number": {"text": " 42 "}, "a word": {"text": "old"}}
