# Each case has a name, and the function's arguments. The expected answers come from solution.py.
EXAMPLES = {
    "one word": {"text": "banana"},
}
HIDDEN = {
    "no text": {"text": ""},
    "capital letters": {"text": "An Old Oak"},
    "y is not a vowel": {"text": "rhythm"},
}
