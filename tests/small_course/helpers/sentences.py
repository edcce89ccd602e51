def sentence(words):
    return " ".join(["the", "cat", "sat"][index % 3] for index in range(words))
