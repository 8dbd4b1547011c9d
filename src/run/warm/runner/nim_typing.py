"""Lets the program of a light run take its lines of input without waiting for them. self-typing.ts gives the rules.

Python calls `PyOS_InputHook` once `input` has shown its prompt, just before it reads from C's `stdin`. So `input` stays
Python's own, with all its errors.
"""
import _ctypes
import resource
import sys

from nim_namespaces import Function, Int

WORD = b"\xffnim takes\xfe"


class Address(_ctypes._SimpleCData):
    _type_ = "P"


class Hook(_ctypes.CFuncPtr):
    _flags_ = _ctypes.FUNCFLAG_CDECL
    _restype_ = Int
    _argtypes_ = ()


def prepare():
    """In the server. Gives what a fork calls with its lines and its limit on memory, or None."""
    # If this module held on to `os`, that would be shut down in another order.
    import os

    write, push_back = (Function((name, Function)) for name in ("write", "ungetc"))
    slot, stdin = Address.in_dll(Function, "PyOS_InputHook"), Address.in_dll(Function, "stdin")
    tracer, profiler, word = sys.gettrace, sys.getprofile, WORD
    left, usage, most_kilobytes = [], resource.getrusage, 0

    def take_line():
        """It uses no globals, since a program may still read while Python shuts down."""
        is_fit = usage(0).ru_maxrss < most_kilobytes and not tracer() and not profiler()
        echo, size, backwards = left.pop()
        if is_fit and write(0, echo, size) == size:
            for byte in backwards:
                push_back(byte, stdin)
        else:
            left.clear()
        if not left:
            slot.value = None
        return 0

    def begin(lines, memory_bytes):
        nonlocal most_kilobytes
        most_kilobytes = memory_bytes // 2048
        for line in reversed(lines):
            echo = word + line + b"\n"
            left.append((echo, len(echo), b"\n" + line[::-1]))
        slot.value = address

    descriptors = os.listdir("/proc/self/fd")
    hook = Hook(take_line)
    _ctypes.Py_INCREF(hook)
    address = Address.from_buffer(hook).value
    # Some builds of libffi keep a file open for this, or put the code in memory that all forks could write to.
    with open("/proc/self/maps", "rb") as maps:
        is_shared = b" rw-s " in maps.read()
    if is_shared or os.listdir("/proc/self/fd") != descriptors:
        return None
    # Only glibc takes back a whole line.
    return begin if not slot.value and "CS_GNU_LIBC_VERSION" in os.confstr_names else None
