"""Spares a program Python's shutdown, where that could have no effect. It takes several times as long as a small program.

A shutdown frees every object. That shows only where freeing one runs code, as for an open file, a generator or `__del__`.
If there is any such object, or any doubt, Python shuts down as usual.
"""
import _io
import _thread
import _weakref
import atexit
import gc
import sys

# Nothing of theirs does more at its end than give back memory. Other native modules may.
INERT = """math cmath time itertools array binascii unicodedata errno _random _bisect _heapq _operator _functools _collections
_string _struct _sre _locale _json _csv _datetime _decimal _statistics _typing _contextvars _sha1 _sha2 _sha256 _sha512"""
FILES = (_io.TextIOWrapper, _io.BufferedReader, _io.BufferedWriter, _io.BufferedRandom, _io.FileIO)
PROXIES = (_weakref.ProxyType, _weakref.CallableProxyType)
# Only a program that has turned the collector off has more, and to list them would take memory.
MOST_YOUNG = 10000
RETURNS = {compile(text, "", "eval").co_code[-2] for text in ("None", "name")}


class Mark:
    """Older than all that the program makes. While it is in a young generation of the collector, so are they."""

    frame = None

    def note_frame(self, frame, *_):
        sys.settrace(None)
        if frame.f_back is None and frame.f_globals is vars(sys.modules["__main__"]):
            self.frame = frame

    def has_returned(self):
        """Only then is the exit status known: the script has come to its last line, with no error and no `exit`."""
        return self.frame is not None and self.frame.f_code.co_code[self.frame.f_lasti] in RETURNS


class Loader:
    """Python drops the `__loader__` of `__main__` just before it runs the script, whose frame is then the next."""

    def __init__(self, mark):
        self.begin, self.note_frame = sys.settrace, mark.note_frame

    def __del__(self):
        self.begin(self.note_frame)


def prepare(leave):
    """In the server. Gives what a fork calls before its program, or None. `leave` is `os._exit`."""
    # Before 3.10, a program that imports `atexit` displaces what we have registered.
    if sys.version_info < (3, 10) or atexit._ncallbacks():
        return None
    streams = (sys.stdout, sys.stderr)
    harmless = {*INERT.split(), *sys.modules} - {"_ctypes"}
    ours = with_an_end(gc.get_objects(0) + gc.get_objects(1))
    our_ids = set(map(id, ours))

    def end(mark, _kept_for_their_ids):
        try:
            if not mark.has_returned() or _thread._count() or any(map(is_native, sys.modules.keys() - harmless)):
                return
            made = made_since(mark)
            if made is None or not our_ids.issuperset(map(id, with_an_end(made))):
                return
            if sys.stdout is streams[0] and sys.stderr is streams[1]:
                for stream in streams:
                    stream.flush()
                leave(0)
        except BaseException:
            pass

    def begin():
        mark = Mark()
        sys.modules["__main__"].__loader__ = Loader(mark)
        # It is the first to be registered, and so the last to be called.
        atexit.register(end, mark, ours)

    return begin


def is_native(name):
    return name in sys.builtin_module_names or vars(sys.modules[name]).get("__file__", "").endswith(".so")


def made_since(mark):
    """These include all such objects that can hold others. None if some are old by now, or they are too many."""
    if gc.get_count()[0] > MOST_YOUNG:
        return None
    made = []
    for generation in 0, 1:
        made += gc.get_objects(generation)
        if id(mark) in map(id, made):
            return made
    return None


def with_an_end(objects):
    """Those whose freeing may run code. A class stands for its instances too, since the collector may not know of them."""
    suspects = {
        kind
        for kind in set(map(type, objects))
        if has_del(kind) or issubclass(kind, (type, _weakref.ref, *PROXIES))
    }
    return [each for each in objects if type(each) in suspects and has_an_end(each)]


def has_an_end(each):
    kind = type(each)
    if kind in FILES:
        return not each.closed
    if has_del(kind) or kind in PROXIES:
        return True
    if issubclass(kind, type):
        return has_del(each)
    # An abstract class forgets its subclasses by one of this name.
    callback = each.__callback__
    return callback is not None and not (type(callback) is type(len) and callback.__name__ == "_destroy")


def has_del(kind):
    """`hasattr` could run a metaclass's code."""
    return any("__del__" in vars(each) for each in kind.__mro__)
