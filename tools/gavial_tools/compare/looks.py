"""When the comparisons look at a program's screen, and how they tell that it shows an error."""

import re

# What is typed before each look at a program, and how many seconds then pass.
STEPS = [("", 45), (" ", 10), ("1\n", 10), ("n\n", 10)]
# A script's command whose output parts one screen from the next.
END_OF_SCREEN = "clock"
ERRORS = (
    "Unexpected \\w+|Syntax error|DATA exhausted|Improper argument|Overflow|Memory full"
    "|Line does not exist|Subscript out of range|Array already dimensioned|Division by zero"
    "|Invalid direct command|Type mismatch|String [a-z ]+|Unknown [a-z ]+|\\w+ missing"
    "|EOF met|File [a-z ]+|Line too long"
)
# Matched with the blanks removed, since a message may wrap in a narrow window.
ERROR = re.compile(f"({ERRORS.replace(' ', '')})(in\\d+|Ready)|notfound(Break(in\\d+)?)?Ready")


def has_error(screen: str) -> bool:
    return bool(ERROR.search(re.sub(r"\s", "", screen)))


def screens(printed: str) -> list[str]:
    """What a script printed before each END_OF_SCREEN."""
    return re.split(r"(?m)^\d+\.\d\d\n", printed)[:-1]
