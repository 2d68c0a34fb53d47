"""Works the real window under Xvfb: keys on four host layouts, the mouse, the function keys,
and the ways in which a run can end.

Needs Xvfb, xdotool, setxkbmap, xclip and ImageMagick.
Arguments choose checks by name.
"""

import signal
import subprocess
import time
from contextlib import chdir
from pathlib import Path

from gavial_tools.checks.desktop import display, eventually, open_window, pixel, run, xdotool
from gavial_tools.shared import arguments, gavial
from gavial_tools.shared.folders import temporary_folder

PRINTABLE = "".join(map(chr, range(33, 127)))
# X11's codes for the keys that a US keyboard has as 1, 2, Q, Y and =.
KEY_1, KEY_2, KEY_Q, KEY_Y, KEY_EQUALS = "10", "11", "24", "29", "21"


def catalogue(medium: str | Path) -> str:
    return gavial.output("disc", "ls", medium).decode()


def every_character_on_every_layout() -> None:
    for layout in ("us", "fr", "de"):
        with open_window("run", layout=layout, listing='10 MODE 2:LINE INPUT"go",a$\n') as cpc:
            cpc.shows("go")
            text = PRINTABLE + "1100aaAAaA"
            xdotool("type", "--delay", "8", text.replace("^", "").replace("`", ""))
            cpc.shows(text.replace("^", "").replace("`", ""))
            # These two are dead keys in France and in Germany.
            dead = ["dead_circumflex", "space", "dead_grave", "space"]
            xdotool("key", "x", *(["asciicircum", "grave"] if layout == "us" else dead), "x")
            cpc.shows("x^`x")


KEY_WATCH = """10 k$="":PRINT"go"
20 a$="":FOR k=0 TO 79:IF INKEY(k)>=0 THEN a$=a$+"/"+MID$(STR$(k),2)
30 NEXT:k$=a$:CALL &BB03:GOTO 20
"""


def held_keys_stay_held() -> None:
    with open_window("run", layout="fr", listing=KEY_WATCH) as cpc:
        cpc.shows("go")
        # AZERTY's 1, unshifted, is &: the CPC's SHIFT and 6.
        xdotool("keydown", KEY_1)
        cpc.holds("k$", "/21/48")
        time.sleep(1.2)
        assert cpc.ask("var k$") == "/21/48"
        xdotool("keyup", KEY_1, "keydown", KEY_Q, "keydown", "Up")
        cpc.holds("k$", "/0/69")
        xdotool(
            "keyup", KEY_Q, "keyup", "Up", "key", "F11", "keydown", "Up", "keydown", "Control_R"
        )
        cpc.holds("k$", "/72/76")
        xdotool("keyup", "Up", "keyup", "Control_R", "key", "F11", "keydown", "Shift_L")
        cpc.holds("k$", "/21")
        root = xdotool("search", "--maxdepth", "0", "--name", "")
        xdotool("windowfocus", root, "keyup", "Shift_L")
        cpc.holds("k$", "")


def keys_by_position() -> None:
    for layout in ("fr", "de"):
        with open_window("run", "--positional", layout=layout) as cpc:
            cpc.shows("Ready")
            xdotool("key", KEY_Q, KEY_Y, KEY_1, KEY_EQUALS, f"Shift_L+{KEY_2}")
            cpc.shows('qy1^"')


KEY_CODES = """10 k$="":PRINT"go"
20 a$=INKEY$:IF a$<>"" THEN k$=k$+"/"+MID$(STR$(ASC(a$)),2)
30 GOTO 20
"""


def ctrl_gives_control_codes() -> None:
    with open_window("run", listing=KEY_CODES) as cpc:
        cpc.shows("go")
        xdotool("key", "ctrl+bracketleft", "ctrl+bracketright", "ctrl+backslash", "ctrl+m")
        cpc.holds("k$", "/27/29/28/13")
    with open_window("run", layout="fr", listing=KEY_CODES) as cpc:
        cpc.shows("go")
        xdotool("key", f"Control_L+{KEY_Q}")
        cpc.holds("k$", "/1")


def a_russian_layout_types_latin_letters() -> None:
    for layout in ("ru", "ru,us"):
        with open_window("run", layout=layout, listing=KEY_CODES) as cpc:
            cpc.shows("go")
            keys = [KEY_Q, KEY_Y, KEY_Y, f"Shift_L+{KEY_Q}", KEY_1, f"Control_L+{KEY_Y}"]
            xdotool("key", "--delay", "5", *keys)
            cpc.holds("k$", "/113/121/121/81/49/25")


def the_joystick_leaves_typing_alone_and_takes_other_keys() -> None:
    with open_window("run", "--joystick", listing=KEY_CODES) as cpc:
        cpc.shows("go")
        xdotool("type", "--delay", "150", '"A')
        cpc.holds("k$", "/34/65")
    with open_window(
        "run", "--joystick-keys", "z,s,q,d,space", layout="fr", listing=KEY_WATCH
    ) as cpc:
        cpc.shows("go")
        xdotool("keydown", "z", "keydown", "space")
        cpc.holds("k$", "/72/76")
        xdotool("keyup", "z", "keyup", "space")
        cpc.holds("k$", "")


def the_mouse_plays_casse_code() -> None:
    with open_window("play") as cpc:
        xdotool("key", "F3")
        cpc.click_on("Casse-code", 16)
        cpc.click_on("Je devine", 32)
        cpc.shows("Annuler")
        for peg in cpc.ask("var SECRET$"):
            column, tier = (int(cpc.ask(f"var {name}({peg})")) for name in ("column", "tier"))
            cpc.click(32 * column, 8 * tier - 4)
        cpc.click_on("rifier", 32)
        cpc.shows("Bravo")


def time_keys() -> None:
    with open_window("run") as cpc:
        start, started = cpc.seconds(), time.monotonic()
        time.sleep(2)
        speed = (cpc.seconds() - start) / (time.monotonic() - started)
        assert 0.8 < speed < 1.1, f"the machine runs at {speed:.2f} times real time"
        xdotool("key", "F5")
        eventually("the state is saved", Path("gavial-state.sna").exists)
        xdotool("type", "later")
        cpc.shows("later")
        xdotool("key", "F6")
        eventually("the state is loaded", lambda: "later" not in cpc.text())
        xdotool("type", "again")
        cpc.shows("again")
        xdotool("keydown", "F4", "sleep", "1.5", "keyup", "F4")
        assert "again" not in cpc.text(), "F4 did not rewind"
        before = cpc.seconds()
        xdotool("key", "F2", "sleep", "1.5", "key", "F2")
        assert cpc.seconds() < before + 1, "F2 did not pause"
        xdotool("key", "F3", "sleep", "1", "key", "F3", "type", "junk")
        assert cpc.seconds() > before + 5, "F3 did not speed up"
        cpc.shows("junk")
        xdotool("key", "F12")
        eventually("the machine is reset", lambda: "junk" not in cpc.text())
        cpc.shows("Ready")


def picture_keys() -> None:
    with open_window("run", listing='10 BORDER 6:INK 0,2:PRINT"go"\n20 PRINT"*";:GOTO 20\n') as cpc:
        eventually("the border is red", lambda: pixel(cpc.window, 4, 300) == "#FF0000")
        xdotool("key", "F7", "F8", "sleep", "1", "key", "F8")
        eventually("the GIF is written", Path("prog-1.gif").exists)
        assert run("identify", "-format", "%wx%h", "prog-1.png") == "768x544"
        assert len(run("identify", "prog-1.gif").split("\n")) > 5
        xdotool("key", "F1")
        eventually("the list is shown", lambda: pixel(cpc.window, 130, 95) == "#000000")
        xdotool("key", "F1", "windowsize", cpc.window, "1200", "544")
        eventually("there are bars", lambda: pixel(cpc.window, 4, 300) == "#000000")
        assert pixel(cpc.window, 220, 300) == "#FF0000"
        xdotool("key", "Shift_L+F1", "Shift_L+F1", "Shift_L+F2")
        eventually("it is grey with scanlines", lambda: pixel(cpc.window, 220, 301) == "#222222")
        assert pixel(cpc.window, 220, 300) == "#3A3A3A"


def a_pasted_program_runs() -> None:
    lines = [f"{number} total=total+{number}:REM {'-' * 30}" for number in range(1, 41)]
    Path("clip").write_text("\r\n".join([*lines, '50 PRINT"sum";total', "RUN", ""]))
    with subprocess.Popen(
        ["xclip", "-quiet", "-selection", "clipboard", "clip"], stderr=subprocess.DEVNULL
    ) as owner:
        try:
            with open_window("run") as cpc:
                cpc.shows("Ready")
                xdotool("key", "F9")
                cpc.shows("sum 820")
        finally:
            owner.kill()


def discs_are_changed_and_saved() -> None:
    for name in ("one.dsk", "two.dsk"):
        gavial.output("disc", "new", name)
    with open_window("run", "one.dsk", "two.dsk") as cpc:
        cpc.shows("Ready")
        xdotool("key", "F10", "type", 'save"kept"\n')
        eventually("the disc is saved", lambda: "KEPT.BAS" in catalogue("two.dsk"))
    assert "KEPT" not in catalogue("one.dsk")
    with open_window("run", listing='10 SAVE"copy":PRINT"done"\n') as cpc:
        cpc.shows("done")
    assert "COPY.BAS" in catalogue("prog-1.dsk")


def a_tape_that_cannot_be_written_goes_to_a_new_file() -> None:
    Path("gone").mkdir()
    with open_window("run", "--model", "464", "--tape-out", "gone/out.cdt") as cpc:
        cpc.shows("Ready")
        Path("gone").rmdir()
        xdotool("type", '1 rem\nsave"!kept"\n')
        cpc.shows('"!kept"')
        xdotool("key", "F3")
        eventually("the tape is saved", lambda: list(Path().glob("*-1.cdt")))
    assert "KEPT" in catalogue(next(Path().glob("*-1.cdt")))


def a_watched_listing_is_run_again_and_its_errors_are_told() -> None:
    Path("prog.bas").write_text("10 BORDER 6\n")
    command = gavial.command("run", "prog.bas", "--watch", "--mute")
    with open("told", "w") as told, subprocess.Popen(command, stderr=told) as process:
        try:
            window = xdotool("search", "--sync", "--name", "gavial")
            eventually("the border is red", lambda: pixel(window, 4, 300) == "#FF0000")
            Path("prog.bas").write_text("10 BORDER 18\n\n20 ERROR 5\n")
            eventually("the border is green", lambda: pixel(window, 4, 300) == "#00FF00")
            error = "prog.bas:3: Improper argument in 20"
            eventually("the error is told", lambda: error in Path("told").read_text())
        finally:
            process.kill()
    assert Path("told").read_text().count(error) == 1


def however_the_window_ends_all_is_written() -> None:
    Path("prog.bas").write_text("10 BORDER 6:SOUND 1,100\n20 GOTO 20\n")
    outputs = ["--wav", "o.wav", "--save-state", "o.sna", "--record", "o.test"]
    command = gavial.command("run", "prog.bas", "--mute", *outputs)
    for way in ("windowclose", "windowkill", "INT", "TERM", "HUP", "server"):
        with display() as server, subprocess.Popen(command) as process:
            try:
                window = xdotool("search", "--sync", "--name", "gavial")
                eventually("it runs", lambda: pixel(window, 4, 300) == "#FF0000")  # noqa: B023
                xdotool("windowfocus", "--sync", window, "key", "F8", "sleep", "0.5")
                if way == "server":
                    server.terminate()
                elif way.startswith("window"):
                    xdotool(way, window)
                else:
                    process.send_signal(signal.Signals[f"SIG{way}"])
                process.wait(20)
            finally:
                process.kill()
        gavial.output("test", "o.test")
        written = sorted(path for path in Path().iterdir() if path.name != "prog.bas")
        names = [path.name for path in written]
        assert names == ["o.sna", "o.test", "o.test.png", "o.wav", "prog-1.gif"], f"{way}: {names}"
        for path in written:
            path.unlink()


CHECKS = [
    every_character_on_every_layout,
    held_keys_stay_held,
    keys_by_position,
    ctrl_gives_control_codes,
    a_russian_layout_types_latin_letters,
    the_joystick_leaves_typing_alone_and_takes_other_keys,
    the_mouse_plays_casse_code,
    time_keys,
    picture_keys,
    a_pasted_program_runs,
    discs_are_changed_and_saved,
    a_tape_that_cannot_be_written_goes_to_a_new_file,
    a_watched_listing_is_run_again_and_its_errors_are_told,
    however_the_window_ends_all_is_written,
]


def main() -> int:
    parser = arguments.parser(__doc__)
    parser.add_argument("names", nargs="*", metavar="CHECK")
    names = parser.parse_args().names
    if unknown := set(names) - {check.__name__ for check in CHECKS}:
        parser.error(f"no such check: {', '.join(sorted(unknown))}")
    # A relative path in $GAVIAL must be resolved before the folder changes.
    gavial.binary()
    failed = 0
    with display():
        for check in CHECKS:
            if names and check.__name__ not in names:
                continue
            with temporary_folder() as folder, chdir(folder):
                try:
                    check()
                    print("ok  ", check.__name__, flush=True)
                except (AssertionError, subprocess.SubprocessError) as error:
                    failed += 1
                    print("FAIL", check.__name__, error, flush=True)
    return 1 if failed else 0
