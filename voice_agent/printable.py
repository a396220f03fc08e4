def printable(text: str) -> str:
    """A caller's words may hold control characters, which a terminal would obey and XML would refuse."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " for character in text)
