"""Whose code is this? The guards act on a student's, and never on the teacher's or a library's."""
import builtins
import os
import sys
from _functools import partial

from nim_job import JOB

# A test may replace a built-in function, to ban it or to count its calls.
__builtins__ = dict(vars(builtins))

STUDENT, TEACHER, INSTALLED, UNKNOWN = "student", "teacher", "installed", "unknown"
# These files lie in .nim, or below it.
FOLDER = os.path.abspath(__file__).rpartition(os.sep + ".nim" + os.sep)[0]
GIVEN = frozenset(JOB["given"])
OWNERS = {"<call>": TEACHER}


def owner_of_file(path):
    if path not in OWNERS:
        name = name_of(path)
        if path.startswith("<"):
            OWNERS[path] = INSTALLED if path.startswith("<frozen") else UNKNOWN
        elif name is None or name.startswith(".nim/"):
            OWNERS[path] = INSTALLED
        else:
            OWNERS[path] = TEACHER if name in GIVEN else STUDENT
    return OWNERS[path]


def name_of(path):
    """As the spec would write it. None for a file outside the run's folder."""
    whole = os.path.normpath(os.path.join(FOLDER, path))
    return whole[len(FOLDER) + 1 :].replace(os.sep, "/") if whole.startswith(FOLDER + os.sep) else None


def owner_of(value):
    """UNKNOWN for what has no source, such as a mock or a built-in function."""
    function = function_in(value)
    if function:
        return owner_of_file(function.__code__.co_filename)
    is_class = issubclass(type(value), type)
    owners = {owner_of(each) for each in map(function_in, vars(value if is_class else type(value)).values()) if each}
    # Anyone can make an object of an installed class do as they like.
    return next((each for each in (STUDENT, TEACHER, INSTALLED if is_class else None) if each in owners), UNKNOWN)


def is_called_by_student():
    frame = sys._getframe()
    while frame and owner_of_file(frame.f_code.co_filename) != STUDENT:
        frame = frame.f_back
    return frame is not None


class Sample:
    def method(self):
        pass


FUNCTION, METHOD = type(Sample.method), type(Sample().method)


def function_in(value):
    """Goes by exact types, so that no code of a student's runs."""
    kind = type(value)
    if kind is staticmethod or kind is classmethod or kind is METHOD:
        return function_in(value.__func__)
    if kind is partial:
        return function_in(value.func)
    if kind is property:
        return function_in(value.fget)
    return value if kind is FUNCTION else None
