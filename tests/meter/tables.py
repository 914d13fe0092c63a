"""Prints one of the tables that `pack` is measured on, a value a line: tables.py NAME GRIDLUT."""

import json
import math
import subprocess
import sys
import unicodedata
from collections.abc import Callable, Iterable

WORDS = range(1 << 16)
CODE_POINTS = range(0x110000)


def solved(puzzle: str, start: str, plain: str, marked: str) -> list[int]:
    """The cells of gridlut's own answer for each 4x4 grid, as a mask."""
    grids = ("".join(marked if word >> n & 1 else plain for n in range(16)) for word in WORDS)
    text = "".join(f"{start} {g[:4]} {g[4:8]} {g[8:12]} {g[12:]}\n" for g in grids)
    lines = subprocess.check_output([sys.argv[2], puzzle, "--json"], input=text, text=True)
    answers = (json.loads(line)["cells"] for line in lines.splitlines())
    return [sum(1 << (4 * row + column - 5) for row, column in cells) for cells in answers]


def next_generation(grid: int) -> int:
    """Conway's Life, for the middle four cells of a 4x4 grid."""

    def lives(row: int, column: int) -> bool:
        around = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
        crowd = sum(grid >> (4 * r + c) & 1 for r, c in around)
        return crowd == 3 or (crowd == 4 and grid >> (4 * row + column) & 1 == 1)

    return sum(lives(1 + n // 2, 1 + n % 2) << n for n in range(4))


def move_of_2048(row: int) -> int:
    """Four tiles of four bits, pushed to the low end."""
    result: list[int] = []
    may_merge = False
    for tile in filter(None, (row >> shift & 15 for shift in (0, 4, 8, 12))):
        if may_merge and result[-1] == tile != 15:
            result[-1] += 1
            may_merge = False
        else:
            result.append(tile)
            may_merge = True
    return sum(tile << 4 * n for n, tile in enumerate(result))


def repeated(step: Callable[[int], int], times: int, value: int) -> int:
    return value if times == 0 else repeated(step, times - 1, step(value))


def crc16_step(crc: int) -> int:
    return crc << 1 ^ 0x11021 if crc & 0x8000 else crc << 1


def crc32_step(crc: int) -> int:
    return crc >> 1 ^ 0xEDB88320 if crc & 1 else crc >> 1


def crc64_step(crc: int) -> int:
    return crc >> 1 ^ 0xC96C5795D7870F42 if crc & 1 else crc >> 1


def signed(word: int) -> int:
    return word - (word >> 63 << 64)


def encode_srgb(light: float) -> float:
    return 12.92 * light if light <= 0.0031308 else 1.055 * math.pow(light, 1 / 2.4) - 0.055


def celsius(reading: int) -> float:
    """A thermistor with a beta of 3950, behind a 12-bit converter."""
    resistance = (reading + 0.5) / (4095.5 - reading)
    return 1 / (1 / 298.15 + math.log(resistance) / 3950) - 273.15


def categories() -> Iterable[int]:
    names = [unicodedata.category(chr(point)) for point in CODE_POINTS]
    numbers = {name: n for n, name in enumerate(sorted(set(names)))}
    return (numbers[name] for name in names)


def capital(point: int) -> int:
    """Where a letter's capital is one character. Anything else stays as it is."""
    capitals = chr(point).upper()
    return point if capitals[1:] else ord(capitals)


def fixed_point(bits: int, curve: Callable[[float], float]) -> Iterable[float]:
    """A curve from 0 to 1, with `bits` bits in and out."""
    scale = 1 << bits
    return (min(scale * curve(n / scale), scale - 1) for n in range(scale))


TABLES: dict[str, Callable[[], Iterable[float]]] = {
    "firenet-count": lambda: map(int.bit_count, solved("firenet", "4", ".", "X")),
    "firenet-placement": lambda: solved("firenet", "4", ".", "X"),
    "fridge": lambda: solved("fridge", "", "-", "+"),
    "life": lambda: map(next_generation, WORDS),
    "2048-row": lambda: map(move_of_2048, WORDS),
    "crc16": lambda: (repeated(crc16_step, 16, word) for word in WORDS),
    "sine": lambda: (16384 * math.sin(n / 4096) for n in range(6434)),
    "srgb": lambda: (255 * encode_srgb(word / 65535) for word in WORDS),
    "thermistor": lambda: (100 * celsius(n) for n in range(4096)),
    "unicode-category": categories,
    "unicode-identifier": lambda: (chr(point).isidentifier() for point in CODE_POINTS),
    "unicode-uppercase": lambda: map(capital, CODE_POINTS),
    "crc32-byte": lambda: (repeated(crc32_step, 8, byte) for byte in range(256)),
    "crc64-byte": lambda: (signed(repeated(crc64_step, 8, byte)) for byte in range(256)),
    "cubes-64": lambda: (1_000_003 * n**3 for n in range(1024)),
    "rook-rays": lambda: (
        signed(0xFF << (n & 56) ^ 0x0101010101010101 << n % 8) for n in range(64)
    ),
    "nanoseconds": lambda: (86_400_000_000_000 * (n * 153 // 5) for n in range(400)),
    "sine-8": lambda: (127 * math.sin(n * math.pi / 1024) for n in range(2048)),
    "gamma-8": lambda: (255 * math.pow(n / 255, 2.6) for n in range(256)),
    "gamma-16": lambda: (65535 * math.pow(n / 255, 2.8) for n in range(256)),
    "exp-12": lambda: fixed_point(12, lambda x: math.exp(x - 1)),
    "sine-12": lambda: fixed_point(12, lambda x: math.sin(x * math.pi / 2)),
    "log2-12": lambda: fixed_point(12, lambda x: math.log2(1 + x)),
    "root-12": lambda: fixed_point(12, math.sqrt),
    "sine-q15": lambda: (32767 * math.sin(word * math.pi / 32768) for word in WORDS),
    "thermistor-tenths": lambda: (max(-400, min(10 * celsius(n), 1250)) for n in range(4096)),
    "gamma-wide": lambda: (65535 * math.pow(word / 65535, 2.2) for word in WORDS),
    "log2-wide": lambda: fixed_point(16, lambda x: math.log2(1 + x)),
}

print("\n".join(str(round(value)) for value in TABLES[sys.argv[1]]()))
