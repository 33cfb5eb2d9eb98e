"""How a key's character is printed on its cap."""


def keycap(character: str | None) -> str | None:
    """Returns a key's character in capitals, or None if it would not show."""
    if not (character and character.isprintable()) or character.isspace():
        return None
    # Keycaps show ß and µ as they are, and not as SS and a Greek Mu.
    capital = character.upper()
    return capital if len(capital) == len(character) and character != "µ" else character
