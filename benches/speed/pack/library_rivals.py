"""Prints what packtab and xz make of an archive's tables: library_rivals.py ARCHIVE LEAST_BYTES.

The tables are found with binutils, and so apart from gridlut's own reader.
"""

import importlib
import json
import lzma
import re
import subprocess
import sys
import tempfile
from array import array
from collections.abc import Callable
from pathlib import Path

packtab = importlib.import_module("packTab")
SYMBOL = re.compile(r"^([0-9a-f]+) .{6}O (\.rodata\S*)\s+([0-9a-f]+) ", re.MULTILINE)


def output(*words: str | Path) -> bytes:
    return subprocess.run(words, capture_output=True, check=True).stdout


def tables(archive: str, least_bytes: int) -> set[bytes]:
    """Each distinct constant that is large enough."""
    found = set()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        output("ar", "x", "--output", folder, archive)
        for member in folder.glob("*.o"):
            symbols = subprocess.run(["objdump", "-t", member], capture_output=True, check=False)
            for start, section, size in SYMBOL.findall(symbols.stdout.decode()):
                if int(size, 16) >= least_bytes:
                    output("objcopy", "-O", "binary", "-j", section, member, folder / "section")
                    rest = (folder / "section").read_bytes()[int(start, 16) :]
                    found.add(rest[: int(size, 16)])
    return found


def with_packtab(table: bytes) -> int:
    """The bytes of data at packtab's smallest, as the type that suits it best."""
    sizes = [len(table)]
    for code in "BbHhIiQq":
        if len(table) % array(code).itemsize == 0:
            sizes.append(packtab.pack_table(list(array(code, table)), compression=10).cost)
    return min(sizes)


def with_xz(table: bytes) -> int:
    """The bytes of a raw stream, at the best alignment, with or without a delta filter."""
    sizes = []
    for bits in range(4):
        coder = {"id": lzma.FILTER_LZMA2, "dict_size": 1 << 20, "lc": 1, "lp": bits, "pb": bits}
        delta = {"id": lzma.FILTER_DELTA, "dist": 1 << bits}
        for filters in ([coder], [delta, coder]):
            sizes.append(len(lzma.compress(table, lzma.FORMAT_RAW, filters=filters)))
    return min(sizes)


found = tables(sys.argv[1], int(sys.argv[2]))
measures: dict[str, Callable[[bytes], int]] = {"bytes": len, "packtab": with_packtab, "xz": with_xz}
sums = {name: sum(map(measure, found)) for name, measure in measures.items()}
print(json.dumps({"tables": len(found), **sums}))
