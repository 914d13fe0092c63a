"""Prints packtab's C for the numbers in a file, as `look_up`: with_packtab.py FILE COMPRESSION."""

import importlib
import sys
from pathlib import Path

packtab = importlib.import_module("packTab")
values = [int(word) for word in Path(sys.argv[1]).read_text().split()]
code = packtab.Code("table")
packtab.pack_table(values, compression=int(sys.argv[2])).genCode(code, "get", language="c")
code.print_code(language="c")
print("#define look_up table_get")
