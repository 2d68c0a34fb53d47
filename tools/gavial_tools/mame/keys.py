"""The CPC's keyboard."""

# The key matrix, a row to a line.
KEY_NAMES = [
    "UP", "RIGHT", "DOWN", "F9", "F6", "F3", "ENTER", "F.",
    "LEFT", "COPY", "F7", "F8", "F5", "F1", "F2", "F0",
    "CLR", "[", "RETURN", "]", "F4", "SHIFT", "\\", "CTRL",
    "^", "-", "@", "P", ";", ":", "/", ".",
    "0", "9", "O", "I", "L", "K", "M", ",",
    "8", "7", "U", "Y", "H", "J", "N", "SPACE",
    "6", "5", "R", "T", "G", "F", "B", "V",
    "4", "3", "E", "W", "S", "D", "C", "X",
    "1", "2", "ESC", "Q", "TAB", "A", "CAPS", "Z",
    "JOYUP", "JOYDOWN", "JOYLEFT", "JOYRIGHT", "FIRE2", "FIRE1", "FIRE3", "DEL",
]  # fmt: skip
SHIFTED = dict(zip("!\"#$%&'()_=£|{+*}<>?`", "1234567890-^@[;:],./\\"))


def keys_for(character: str) -> list[str]:
    if character in SHIFTED:
        return ["SHIFT", SHIFTED[character]]
    if character.isupper():
        return ["SHIFT", character]
    return [{"\n": "RETURN", " ": "SPACE"}.get(character, character.upper())]
