"""Runs a Python solver many times, each in a fork of one interpreter: warm.py SOURCE FOLDER INPUT.

FOLDER holds the solver's own modules. The protocol is described in warm.rs. This imports only
built-in modules and those that every start of Python loads, so that a solver finds nothing here
that it would not find alone.
"""

import _ast
import _io
import _thread
import atexit
import builtins
import gc
import os
import sys

SIGKILL = 9
# The runs before the helper ends, so that 2,000 runs see sixteen seeds.
RUNS_FOR_A_SEED = 125
AGAIN = "--again"


def preload(text: bytes, path: str) -> None:
    """Imports the standard modules that the source starts by importing."""
    standard = getattr(sys, "stdlib_module_names", ())
    if any(name.partition(".")[0] in standard for name in os.listdir(sys.path[0])):
        return  # One of the solver's own modules could be loaded in place of a standard one.
    tree = compile(text, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    for statement in getattr(tree, "body", []):
        if isinstance(statement, _ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, _ast.ImportFrom) and not statement.level:
            names = [statement.module or ""]
        elif isinstance(getattr(statement, "value", None), _ast.Constant):
            continue
        else:
            return
        for name in names:
            if name.partition(".")[0] not in standard:
                return
            __import__(name)


def run_as_main(code: "types.CodeType") -> int:
    """Runs the solver in a module of its own, and gives its exit status."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=builtins)
    try:
        exec(code, vars(main))  # noqa: S102
    except SystemExit as stop:
        return 0 if stop.code is None or (isinstance(stop.code, int) and stop.code == 0) else 1
    return 0


def flush(*streams: "typing.Any") -> None:
    for stream in streams:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def shut_down(modules_before: int) -> None:
    """Does all that a solver can see of the interpreter's exit, in a fraction of the time.

    Each object that this touches costs the copy of a page, so it touches few.
    """
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    if _thread._count():
        os._exit(1)  # How far that thread gets is a race, which only a real exit can show.
    atexit._run_exitfuncs()
    flush(sys.stdout)
    flush(*(it for it in vars(sys.modules["__main__"]).values() if isinstance(it, _io._IOBase)))
    sys.stdout = sys.__stdout__
    del sys.modules["__main__"]
    while len(sys.modules) >= modules_before:
        sys.modules.popitem()
    gc.collect()
    flush(sys.stdout)


def solve(code: "types.CodeType", nowhere: int) -> None:
    """Lives the life of one forked process."""
    status = 1
    try:
        os.setpgid(0, 0)
        os.dup2(nowhere, 2)
        modules_before = len(sys.modules)
        solver_status = run_as_main(code)
        shut_down(modules_before)
        status = solver_status
    finally:
        os._exit(status)


def serve(path: str, folder: str, is_first: bool) -> None:
    sys.argv = [path]
    sys.path[0] = folder
    with open(path, "rb") as file:
        text = file.read()
    code = compile(text, path, "exec", dont_inherit=True)
    preload(text, path)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    # The collector then leaves alone all that is here already, so a fork need not copy it.
    gc.collect()
    gc.freeze()

    if is_first:
        os.write(2, b"\ngridlut 0 0\n")
    for _ in range(RUNS_FOR_A_SEED):
        if not os.read(2, 1):
            return
        os.lseek(0, 0, os.SEEK_SET)
        child = os.fork()
        if child == 0:
            solve(code, nowhere)
        _, status, usage = os.wait4(child, 0)
        try:
            os.killpg(child, SIGKILL)
        except ProcessLookupError:
            pass
        os.write(2, b"\ngridlut %d %d\n" % (status, usage.ru_maxrss))
    # This skips any wrapper that `python3` may be, which can take longer than Python itself.
    os.execv(sys.executable, [sys.executable, "-B", __file__, path, folder, AGAIN])


TYPE_CHECKING = False
if TYPE_CHECKING:
    import types
    import typing

# Each fork replaces `__main__`, and this module must outlive that.
stub = sys.modules["__main__"]
serve(sys.argv[1], sys.argv[2], sys.argv[3] != AGAIN)
