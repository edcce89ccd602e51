from sentences import sentence

EXAMPLES = {"a repeated word": {"text": "to be or not to be"}}
HIDDEN = {
    "no words": {"text": ""},
    "mixed case": {"text": "The the THE"},
    "a long text": {"text": sentence(300)},
}
GRADING = {"kept for marking": {"text": "aardvark\taardvark\nzebra"}}
