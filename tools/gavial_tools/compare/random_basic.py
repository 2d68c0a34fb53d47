"""Seeded generators of BASIC. Each returns one sample: statements, a line each, that print on #8.

A sample may name its own lines as {0}, {1} and so on.
"""

from collections.abc import Callable
from random import Random

Sample = list[str]

EDGES = "0 1 2 255 256 32767 32768 65535 65536 .5 .1 1E9 1E38 1E-38 &8000 &FFFF"
WORDS = ["", " ", "a", "A", "abc", "Hello, world", "12", "-3.5e2", "&ff", " 1 2", "a b"]
NUMERIC = ["a", "b", "c%", "d%", "n(1)", "m%(2)"]
TEXTUAL = ["s$", "t$", "u$(1)"]


def constant(rng: Random) -> str:
    digits = str(rng.randrange(10 ** rng.randint(1, 11)))
    point = rng.randint(0, len(digits))
    decimal = f"{digits[:point]}.{digits[point:]}"
    return rng.choice(
        [
            str(rng.randrange(10)),
            str(rng.randrange(300)),
            digits,
            decimal,
            f"{decimal}E{rng.randint(-25, 25)}",
            f"{rng.randrange(1000) / 100}",
            f"&{rng.randrange(65536):X}",
            rng.choice(EDGES.split()),
        ]
    )


def small(rng: Random) -> str:
    return str(rng.randint(-1, 12)) if rng.random() < 0.9 else constant(rng)


def number(rng: Random, depth: int) -> str:
    if depth == 0:
        return rng.choice([constant(rng)] * 4 + ["RND", rng.choice(NUMERIC)])

    def inner() -> str:
        return number(rng, rng.randrange(depth))

    def text() -> str:
        return string(rng, rng.randrange(depth))

    def comparison() -> str:
        return rng.choice(["=", "<>", "<", ">", "<=", ">="])

    def arithmetic() -> str:
        return inner() + rng.choice("+-*/") + inner()

    forms: list[Callable[[], str]] = [
        *[arithmetic] * 8,
        lambda: f"({arithmetic()})",
        lambda: f"-{inner()}",
        lambda: f"{rng.choice(['INT', 'FIX', 'ROUND', 'ABS', 'SGN'])}({inner()})",
        lambda: f"{rng.choice(['CINT', 'CREAL', 'UNT', 'RND', 'NOT '])}({inner()})",
        lambda: f"ROUND({inner()},{rng.randint(-6, 12)})",
        lambda: f"{rng.choice(['MIN', 'MAX'])}({inner()},{inner()})",
        lambda: inner() + rng.choice(["\\", " MOD ", " AND ", " OR ", " XOR "]) + small(rng),
        lambda: f"({inner()}{comparison()}{inner()})",
        lambda: f"({text()}{comparison()}{text()})",
        lambda: f"{rng.choice(['LEN', 'ASC', 'VAL'])}({text()})",
        lambda: f"VAL(STR$({inner()}))",
        lambda: f"INSTR({rng.choice(['', small(rng) + ','])}{text()},{text()})",
    ]
    return rng.choice(forms)()


def string(rng: Random, depth: int) -> str:
    if depth == 0:
        return rng.choice([f'"{rng.choice(WORDS)}"'] * 3 + [rng.choice(TEXTUAL)])

    def inner() -> str:
        return string(rng, rng.randrange(depth))

    def value() -> str:
        return number(rng, rng.randrange(depth))

    def optional() -> str:
        return rng.choice(["", "," + small(rng)])

    forms: list[Callable[[], str]] = [
        lambda: f"{inner()}+{inner()}",
        lambda: f"{rng.choice(['LEFT$', 'RIGHT$'])}({inner()},{small(rng)})",
        lambda: f"MID$({inner()},{small(rng)}{optional()})",
        lambda: f"{rng.choice(['UPPER$', 'LOWER$'])}({inner()})",
        lambda: f"STR$({value()})",
        lambda: f"{rng.choice(['HEX$', 'BIN$'])}({value()}{optional()})",
        lambda: f"STRING$({small(rng)},{rng.choice([inner(), '42'])})",
        lambda: f"SPACE$({small(rng)})",
        lambda: f"CHR$({rng.randint(32, 126)})",
    ]
    return rng.choice(forms)()


def expression(rng: Random) -> Sample:
    """Arithmetic, conversions, RND and strings, all of which must agree exactly."""
    while len(text := rng.choice([number, number, string])(rng, 3)) > 160:
        pass
    return [f"PRINT#8,{text}"]


def function(rng: Random) -> Sample:
    """A transcendental function, on an argument of a size that programs use."""
    name = rng.choice(["SIN", "COS", "TAN", "ATN", "LOG", "LOG10", "EXP", "SQR", "^"])
    size = 10 ** rng.uniform(-3, 1 if name in {"SIN", "COS", "TAN", "EXP", "^"} else 9)
    signed = size if name in {"LOG", "LOG10", "SQR", "^"} else rng.choice([size, -size])
    call = f"{size:.9G}^{rng.uniform(-5, 5):.3f}" if name == "^" else f"{name}({signed:.9G})"
    return [f'PRINT#8,USING"+#.########^^^^";{call}']


def template(rng: Random) -> Sample:
    """PRINT USING, with fields that are well formed and others."""
    field = rng.choice(["", "", "+"]) + rng.choice(["", "", "", "**", "$$", "**$"])
    field += "".join(rng.choices("#####,", k=rng.randint(0, 7)))
    field += rng.choice(["", ".", "." + "#" * rng.randint(1, 6)])
    field += rng.choice(["", "", "", "^^^^"]) + rng.choice(["", "", "-", "+"])
    if rng.random() < 0.2:
        field = "".join(rng.choices("#+-.,*$^!&_\\ a", k=rng.randint(1, 8)))
    value = rng.choice(["", "-"]) + constant(rng) if rng.random() < 0.9 else string(rng, 0)
    return [f'PRINT#8,USING"[{field}]";{value}']


def layout(rng: Random) -> Sample:
    """Zones, TAB and SPC on lines of any width."""
    items = [
        rng.choice([constant(rng), string(rng, 0), f"TAB({size})", f"SPC({size})"])
        + rng.choice([";", ",", " "])
        for size in rng.choices(range(-1, 70), k=rng.randint(1, 7))
    ]
    width = rng.choice([255, rng.randint(1, 60)])
    return [f'WIDTH {width}:ZONE {rng.randint(1, 30)}:PRINT#8,{"".join(items)}"|"', "WIDTH 255"]


def program(rng: Random) -> Sample:
    """Loops, branches and assignments. Jumps go forwards, so it ends."""
    length = rng.randint(3, 9)

    def simple(line: int) -> str:
        target = f"{{{rng.randint(line + 1, length)}}}"
        name = rng.choice(NUMERIC)
        return rng.choice(
            [
                f"{name}={number(rng, 1)}",
                f"{rng.choice(TEXTUAL)}={string(rng, 1)}",
                f"MID$({rng.choice(TEXTUAL)},{small(rng)})={string(rng, 0)}",
                f"PRINT#8,{name};i;j%;{rng.choice(TEXTUAL)};",
                f"PRINT#8,FNf({name});FNg$({string(rng, 0)});",
                f"READ {rng.choice(NUMERIC + TEXTUAL)}",
                "RESTORE",
                "GOSUB 65000",
                f"GOTO {target}",
                f"ON {small(rng)} GOTO {target},{{{length}}}",
                f"ERASE n:DIM n({small(rng)})",
            ]
        )

    lines: list[str] = []
    closers: list[str] = []
    for line in range(length):
        choice = rng.randrange(7)
        if choice == 0 and len(closers) < 2:
            name = ["i", "j%"][len(closers)]
            step = rng.choice(["", " STEP 2", " STEP -1", " STEP 1.5"])
            lines.append(f"FOR {name}={rng.randint(0, 3)} TO {rng.randint(0, 4)}{step}")
            closers.append(rng.choice(["NEXT", f"NEXT {name}"]))
        elif choice == 1 and len(closers) < 2:
            lines.append(f"WHILE w<{rng.randint(0, 4)}:w=w+1")
            closers.append("WEND")
        elif choice == 2 and closers:
            lines.append(closers.pop())
        elif choice == 3:
            lines.append(f"IF {number(rng, 1)} THEN {simple(line)} ELSE {simple(line)}")
        else:
            lines.append(f"{simple(line)}:{simple(line)}")
    ending = "w=0:PRINT#8,a;b;c%;d%;s$;t$"
    return [line[:240] for line in lines] + [":".join([*reversed(closers), ending])]


STATEMENTS = """\
BORDER 1 , 2|CLG 1|CLS # 1|CURSOR # 1 , 1 , 1|DEF FNh ( x , y ) = x + y|DEFREAL p - q , r|DEG|DI|EI
DIM v ( 2 , 3 ) : ERASE v|DRAW 1 , 2 , 1 , 0|DRAWR 1 , 2|ENT - 1 , 2 , 3 , 4 , = 5 , 6|ERROR 3
ENV 1 , 2 , 3 , 4 , = 5 , 6|AFTER 30000 , 1 GOSUB 65000|FOR i = 1 TO 2 STEP 1 : NEXT i|FRAME
GOSUB 65000|GRAPHICS PEN 1 , 0|GRAPHICS PAPER 0|IF a THEN b = 1 ELSE b = 2|INK 2 , 3 , 4|KEY 1 , "a"
KEY DEF 1 , 1 , 2 , 3 , 4|LET a = 1|LOCATE # 1 , 2 , 3|MASK 255 , 1|MID$ ( s$ , 1 , 1 ) = "a"|MODE 2
MOVE 1 , 2 , 1 , 0|ON 1 GOSUB 65000 , 65000|ON BREAK STOP|ORIGIN 1 , 2 , 3 , 4 , 5 , 6|PAPER # 1 , 0
PEN # 1 , 1 , 0|PLOT 1 , 2 , 1|PRINT # 8 , 1 ; TAB ( 3 ) ; "a" , SPC ( 2 )|RAD|READ a , s$|RELEASE 1
PRINT # 8 , USING "#" ; 1 , 2|RESTORE 65000|SOUND 129 , 1 , 1 , 1 , 1 , 1 , 1|SPEED INK 1 , 2|TAG # 1
SYMBOL 255 , 1 , 2|TAGOFF # 1|WHILE 0 : WEND|WINDOW # 1 , 1 , 2 , 3 , 4|WINDOW SWAP 1 , 2|ZONE 13
WRITE # 8 , 1 , "a"|a = POS ( # 1 ) + VPOS ( # 1 )|a = TEST ( 1 , 2 )|s$ = COPYCHR$ ( # 1 )
a = INSTR ( 1 , s$ , t$ )|s$ = DEC$ ( 1 , "#" )|a = REMAIN ( 1 ) + JOY ( 0 ) + INKEY ( 1 )
n ( 1 ) = FNf ( 2 ) + MAX ( 1 , 2 )|a = @ b * 0|s$ = STRING$ ( 2 , "a" ) + LEFT$ ( t$ , 1 )"""
STRAYS = ', ; ( ) # = - "a" 0 1 16 256 1.5 40000 a s$'


def statement(rng: Random) -> Sample:
    """A statement with pieces dropped, added or changed, which is mostly an error."""
    pieces = rng.choice(STATEMENTS.replace("\n", "|").split("|")).split()
    for _ in range(rng.randint(1, 2)):
        at = rng.randint(1, len(pieces))
        pieces[at : at + rng.randint(0, 2)] = rng.choices(STRAYS.split(), k=rng.randint(0, 1))
    return [" ".join(pieces)]


KINDS: dict[str, Callable[[Random], Sample]] = {
    kind.__name__: kind for kind in [expression, function, template, layout, program, statement]
}
