EXAMPLES = {"three vowels": {"word": "audit"}}
HIDDEN = {"none": {"word": "rhythm"}}
