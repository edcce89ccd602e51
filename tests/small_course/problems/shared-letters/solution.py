from pathlib import Path


def shared_letters(word):
    return set(word) & set(Path("vowels.txt").read_text().strip())
