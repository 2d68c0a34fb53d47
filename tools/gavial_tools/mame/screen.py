"""Reads the text of the screen from video memory, by the shapes of the firmware's font."""

from gavial_tools.shared.roms import FONT_ADDRESS

UNKNOWN = "¿"


def pixel_pens(mode: int, byte: int) -> tuple[int, ...]:
    bit = [byte >> (7 - n) & 1 for n in range(8)]
    if mode == 2:
        return tuple(bit)
    if mode == 1:
        return tuple(bit[n] | bit[n + 4] << 1 for n in range(4))
    return tuple(bit[n] | bit[n + 4] << 1 | bit[n + 2] << 2 | bit[n + 6] << 3 for n in range(2))


PENS = [[pixel_pens(mode, byte) for byte in range(256)] for mode in range(3)]


class ScreenReader:
    def __init__(self, firmware: bytes) -> None:
        self.glyphs = {firmware[FONT_ADDRESS + 8 * it :][:8]: chr(it) for it in range(33, 127)}
        self.known_cells: dict[tuple[int, bytes], str] = {}

    def recognise(self, mode: int, cell: bytes) -> str:
        """A character has two pens, and either may be its ink. The higher one is preferred."""
        pixels = [pen for byte in cell for pen in PENS[mode][byte]]
        pens = sorted(set(pixels), reverse=True)
        if len(pens) == 1:
            return " "
        if len(pens) == 2:
            for ink in pens:
                mask = sum(1 << 63 - n for n, pen in enumerate(pixels) if pen == ink)
                if character := self.glyphs.get(mask.to_bytes(8, "big")):
                    return character
        return UNKNOWN

    def character(self, mode: int, cell: bytes) -> str:
        if (mode, cell) not in self.known_cells:
            self.known_cells[mode, cell] = self.recognise(mode, cell)
        return self.known_cells[mode, cell]

    def rows(self, video: bytes, ram: bytes) -> list[str]:
        """`video` is the screen mode, then the CRTC's registers 1, 6, 12 and 13."""
        mode, columns, rows, start_high, start_low = video
        mode %= 3
        base = (start_high & 0x30) << 10
        offset = (start_high << 8 | start_low) * 2
        width = 4 >> mode
        lines = []
        for row in range(rows):
            line = ""
            for column in range(0, 2 * columns, width):
                at = offset + 2 * columns * row + column
                cell = bytes(
                    ram[base + 0x800 * y + (at + x) % 0x800] for y in range(8) for x in range(width)
                )
                line += self.character(mode, cell)
            lines.append(line.rstrip())
        return lines
