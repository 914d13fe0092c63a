"""Holds `gridlut pack --ucd` to a reading of its own, at every code point: ucd.py GRIDLUT FOLDER."""

import bz2
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

GRIDLUT, FOLDER = sys.argv[1], Path(sys.argv[2])
POINTS = 0x110000


def rows(text, prefix):
    start = None
    for line in text.splitlines():
        found = re.match(prefix + r"([0-9A-F]{4,6})(?:\.\.([0-9A-F]{4,6}))?\s*;([^#]*)", line)
        if not found:
            assert prefix or not line.split("#")[0].strip(), f"no row: {line}"
            continue
        first, last = int(found[1], 16), int(found[2] or found[1], 16)
        fields = [None, None] + [field.strip() for field in found[3].split(";")]
        if fields[2].endswith("First>"):
            start = first
        else:
            yield range(start or first, last + 1), fields
            start = None


def reading(text, value, default):
    """`value` takes a row's fields, numbered from 1, and gives None for no entry."""
    values, listed = [default] * POINTS, {}
    for points, fields in rows(text, "# @missing: "):
        if value(fields) is not None:
            values[points.start : points.stop] = [value(fields)] * len(points)
    for points, fields in rows(text, ""):
        for point in points if value(fields) is not None else ():
            values[point] = listed.setdefault(point, value(fields))
            assert values[point] == value(fields), f"two values at {point:X}"
    return values


def packed(text, flags):
    """The result at each code point, or the refusal."""
    line = [GRIDLUT, "pack", "--ucd", "--quick", "--format", "python", *flags.split()]
    ran = subprocess.run(line, input=text, capture_output=True, text=True, check=False)
    if ran.returncode != 0:
        assert ran.returncode == 2 and ran.stderr.startswith("<stdin>"), ran.stderr
        return ran.stderr.splitlines()[0]
    module = {}
    exec(ran.stdout, module)  # noqa: S102
    return list(map(module["look_up"], range(POINTS)))


def check_properties():
    def check(file, flags, value, default):
        text = (FOLDER / file).read_text()
        right = reading(text, value, default)
        right = [point if it is None else it for point, it in enumerate(right)]
        assert packed(text, flags) == right, (file, flags)

    def folded(fields):
        return int(fields[3], 16) if fields[2] in ("C", "S") else None

    check("UnicodeData.txt", "--column 3 --default Cn", lambda it: it[3], "Cn")
    check("UnicodeData.txt", "--column 4 --radix 10 --default 0", lambda it: int(it[4]), 0)
    check("EastAsianWidth.txt", "", lambda it: it[2], None)
    check(
        "DerivedCoreProperties.txt",
        "--only XID_Start",
        lambda it: it[2] == "XID_Start" or None,
        False,
    )
    check(
        "ScriptExtensions.txt",
        "--only Latn --default false",
        lambda it: "Latn" in it[2].split(),
        False,
    )
    check("Blocks.txt", "--only Arabic", lambda it: it[2] == "Arabic", False)
    check(
        "DerivedNormalizationProps.txt",
        "--only NFC_QC --column 3 --default Yes",
        lambda it: it[3] if it[2] == "NFC_QC" else None,
        "Yes",
    )
    check("CaseFolding.txt", "--only C,S --column 3 --radix 16 --default index", folded, None)


def outcome(path):
    data = bz2.decompress(path.read_bytes()) if path.suffix == ".bz2" else path.read_bytes()
    text = data.decode(errors="replace")
    flags = "" if "@missing: 0000..10FFFF" in text else "--default unlisted"
    results = packed(text, flags)
    if isinstance(results, str):
        return f"refused {path.name}: {results[:150]}"
    assert results == reading(text, lambda it: it[2] or None, "unlisted"), path
    return f"right {path.name}"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        properties = pool.submit(check_properties)
        print("\n".join(pool.map(outcome, sorted(it for it in FOLDER.rglob("*") if it.is_file()))))
        properties.result()
