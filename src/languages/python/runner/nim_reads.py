"""Says when the program reads its input, where the kernel will not. Python runs it at start-up, as `sitecustomize`.

It speaks through the program's own output, so that each word has its place there. run/terminal/announcements.ts
takes the words out again, and says what they mean.
"""
import io
import os
import sys
import _thread
import time

# Out of the way of the descriptors that a program is given.
OUTPUT = 99
# What may read the input without passing through this file.
OTHER_MODULES = ("select", "readline", "_curses", "_ctypes", "_cffi_backend")
OTHER_PROCESSES = ("subprocess.Popen", "os.exec", "os.spawn", "os.posix_spawn", "os.forkpty")
OTHER_NAMES = ("/dev/stdin", "/dev/tty", "/dev/fd/0", "/proc/self/fd/0")
LINE_ENDS = (b"\n", b"\r")


def say(word):
    try:
        os.write(OUTPUT, b"\xffnim " + word.encode() + b"\xfe")
    except OSError:
        pass


def say_reading(word="reads"):
    # Another thread may have more to print first.
    say("unsure" if _thread._count() else word)


def identity(descriptor):
    try:
        return os.fstat(descriptor)[:3]
    except (OSError, OverflowError):
        return None


class Announcing(io.FileIO):
    """Lies below Python's buffers, so each read of it is one that has to wait."""

    is_between_lines = True
    has_ended = False
    word = "reads"

    def is_ours(self):
        return self.fileno() != 0 or identity(0) == INPUT

    def read(self, size=-1):
        if size is None or size < 0:
            return self.readall()
        if size == 0 or not self.is_ours():
            return io.FileIO.read(self, size)
        if Announcing.has_ended and not IS_TERMINAL:
            # A closed pipe would answer at once. A terminal waits, and there the run ends.
            say("again")
            SLEEP(60)
        if Announcing.is_between_lines:
            say_reading(Announcing.word)
        data = io.FileIO.read(self, size)
        Announcing.has_ended = data == b""
        Announcing.is_between_lines = not data or data.endswith(LINE_ENDS)
        return data

    def readinto(self, buffer):
        cells = memoryview(buffer).cast("B")
        data = self.read(len(cells))
        if data is None:
            return None
        cells[: len(data)] = data
        return len(data)

    def readall(self):
        return b"".join(iter(lambda: self.read(65536) or b"", b""))


def open_input():
    raw = Announcing(0, closefd=False)
    raw.name = "<stdin>"
    newline = None if os.name == "nt" else "\n"
    stream = io.TextIOWrapper(io.BufferedReader(raw), FIRST.encoding, FIRST.errors, newline, FIRST.line_buffering)
    stream.mode = "r"
    stream.reopen = open_input
    return stream


def before_input(prompt):
    """On a terminal, `input` goes round sys.stdin. To wrap it would show in tracebacks, so this comes before its prompt."""
    try:
        if (sys.stdin.fileno(), sys.stdout.fileno(), identity(0), os.isatty(1)) != (0, 1, INPUT, True):
            return
        shown = ("" if prompt is None and has_no_arguments(sys._getframe(2)) else str(prompt)).encode(sys.stdout.encoding, sys.stdout.errors)
        sys.stderr.flush()
        sys.stdout.flush()
    except Exception:
        return
    if "readline" in sys.modules:
        shown = shown.replace(b"\1", b"").replace(b"\2", b"")
    elif not os.isatty(2):
        shown = b""
    say_reading("reads %d" % len(shown.replace(b"\r", b"")))


def has_no_arguments(caller):
    """We are told None both for `input()` and for a beginner's `input(print("Name: "))`, which shows the word None."""
    return caller.f_code.co_code[caller.f_lasti + 1] == 0


def audit(event, args):
    if event == "builtins.input":
        if IS_TERMINAL:
            before_input(args[0])
    elif event == "open":
        if is_input(args[0]) and not is_called_from("getpass", __name__):
            say("unsure")
    elif event in OTHER_PROCESSES or (event == "import" and args[0] in OTHER_MODULES):
        say("unsure")


def is_input(file):
    if isinstance(file, int):
        return identity(file) == INPUT
    return (str(file) if isinstance(file, os.PathLike) else file) in OTHER_NAMES


def is_called_from(*modules):
    frame = sys._getframe(1).f_back
    return frame is not None and frame.f_globals.get("__name__") in modules


def lending_input(function, applies):
    """Python does not say when `os.system` is over, nor when `os.read` begins."""

    def lend(*args, **keywords):
        lends = applies(args)
        if lends:
            say("lends")
        try:
            return function(*args, **keywords)
        except BaseException as error:
            error.__traceback__ = None
            raise
        finally:
            if lends:
                say("here")

    return lend


class GetpassFinder:
    """Adapts getpass if it is imported, since to import it here would slow every run."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if name != "getpass":
            return None
        specs = (each.find_spec(name, path) for each in sys.meta_path if each is not GetpassFinder)
        spec = next(filter(None, specs), None)
        if spec and os.path.dirname(spec.origin or "") == os.path.dirname(os.__file__):
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (load(module), adapt_getpass(module))
        return spec


def adapt_getpass(module):
    if IS_TERMINAL:
        module.io = type(io)("io")
        vars(module.io).update(vars(io), FileIO=Announcing)
    else:
        module.getpass = getpass_through_pipe


def getpass_through_pipe(prompt="Password: ", stream=None, **_):
    """The real one would warn that it has no terminal, or on Windows wait for the console."""
    stream = stream or sys.__stdout__
    stream.write(str(prompt))
    stream.flush()
    Announcing.word = "secret"
    try:
        line = sys.stdin.readline()
    finally:
        Announcing.word = "reads"
    if not line:
        raise EOFError
    stream.write("\n")
    return line.rstrip("\n")


def step_aside():
    """The program and its children get the path that they would have had, and the `sitecustomize` too."""
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [path for path in sys.path if os.path.normcase(path) != os.path.normcase(here)]
    others = os.environ.pop("PYTHONPATH").partition(os.pathsep)[2]
    if others:
        os.environ["PYTHONPATH"] = others
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        pass
    finally:
        sys.modules.setdefault(__name__, this)


os.dup2(1, OUTPUT)
say("here")
if hasattr(sys, "addaudithook"):
    os.set_inheritable(OUTPUT, False)
    FIRST, INPUT, IS_TERMINAL, SLEEP = sys.stdin, identity(0), os.isatty(0), time.sleep
    if not IS_TERMINAL:
        # Two pipes would lose the order between them.
        os.dup2(1, 2)
    sys.stdin = sys.__stdin__ = open_input()
    os.system = lending_input(os.system, lambda args: True)
    os.read = lending_input(os.read, lambda args: args and is_input(args[0]))
    sys.meta_path.insert(0, GetpassFinder)
    if "getpass" in sys.modules:
        adapt_getpass(sys.modules["getpass"])
    if any(name in sys.modules for name in OTHER_MODULES):
        say("unsure")
    sys.addaudithook(audit)
    step_aside()
else:
    say("unsure")
