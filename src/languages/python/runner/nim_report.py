"""Writes marks. Values are taken apart by their built-in types, so no method of a student's decides what they are."""
import os
import sys

import nim_arrays

TOKEN = sys.argv[1]
MAX_CHARACTERS = 256 * 1024
MAX_DEPTH = 100
OUTPUT = os.dup(1)
STREAMS = (sys.stdout, sys.stderr)
SOURCES = {}
SET_VIEWS = (type({}.keys()), type({}.items()))


def flush():
    for stream in (sys.stdout, sys.stderr) + STREAMS:
        try:
            stream.flush()
        except Exception:
            pass


def mark(kind, payload=""):
    flush()
    data = ("\n%s %s %s\n" % (TOKEN, kind, payload)).encode("utf-8", "backslashreplace")
    while data:
        data = data[os.write(OUTPUT, data):]


class TooLarge(Exception):
    pass


def literal(value):
    room = [MAX_CHARACTERS]
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(MAX_CHARACTERS)
    try:
        return write(value, 0, room)
    except (TooLarge, RecursionError, ValueError):
        return "@'<a value too large to compare>'"


def write(value, depth, room):
    kind = type(value)
    if depth > MAX_DEPTH or room[0] < 0:
        raise TooLarge()

    def inner(item):
        return write(item, depth + 1, room)

    text = nim_arrays.literal(value, inner)
    if text is not None:
        return text
    if kind in SET_VIEWS:
        return "{%s}" % ", ".join(sorted(map(inner, value))) if value else "set()"
    if issubclass(kind, dict):
        return "{%s}" % ", ".join("%s: %s" % (inner(key), inner(item)) for key, item in dict.items(value))
    room[0] -= 2
    if issubclass(kind, list):
        return "[%s]" % ", ".join(map(inner, list.__iter__(value)))
    if issubclass(kind, tuple):
        items = [inner(item) for item in tuple.__iter__(value)]
        return "(%s%s)" % (", ".join(items), "," * (len(items) == 1))
    for base in (set, frozenset):
        if issubclass(kind, base):
            items = sorted(map(inner, base.__iter__(value)), key=lambda text: (len(text), text))
            return "{%s}" % ", ".join(items) if items else "set()"
    text = scalar(value, kind)
    room[0] -= len(text)
    if room[0] < 0:
        raise TooLarge()
    return text


def scalar(value, kind):
    for base in (type(None), bool, int, float, str, bytes):
        if issubclass(kind, base):
            return base.__repr__(value)
    with nim_arrays.Whole():
        shown = "<%s object>" % kind.__name__ if kind.__repr__ is object.__repr__ else str.__str__(repr(value))
    # An address differs from run to run.
    if shown.startswith("<") and " at 0x" in shown:
        shown = shown[: shown.rindex(" at 0x")] + ">"
    return "@" + str.__repr__(shown)


def message_of(error):
    try:
        return str(error)[:2000]
    except Exception:
        return ""


def where(traceback):
    """The last frames that are in the files which were loaded, with their lines."""
    frames = []
    while traceback:
        code, line = traceback.tb_frame.f_code, traceback.tb_lineno or 0
        lines = SOURCES.get(code.co_filename)
        if lines is not None:
            text = lines[line - 1].strip()[:200] if 0 < line <= len(lines) else ""
            frames.append("%s:%d, in %s: %s" % (code.co_filename, line, code.co_name, text))
        traceback = traceback.tb_next
    return "\n".join(frames[-4:])


def raised(error, message=None):
    names = [each.__name__ for each in type(error).__mro__[:-1]]
    mark("raised", literal([names, message_of(error) if message is None else message, where(error.__traceback__)]))
