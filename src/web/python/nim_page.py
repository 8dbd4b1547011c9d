"""Does what the `python3` command does, in a Pyodide that has started already. It talks to its worker only through files."""
import atexit
import gc
import io
import json
import marshal
import os
import pkgutil
import random
import runpy
import sys
import time
import warnings
import zipimport
import _socket
import _thread

COMPILED = "/lib/compiled/"
# Python has these before it looks in a program's folder. Pyodide has many more.
AT_START = {"__main__", "abc", "codecs", "encodings", "genericpath", "io", "os", "posixpath", "site", "stat", "zipimport"}
# The library cannot do without these.
NEEDED = {"_multiprocessing", "_posixshmem", "_curses", "_tkinter", "tzdata"}
# Python has these on Linux, and not here. Any other name that a module lacks is a slip of the program's.
LEFT_OUT = {
    "hashlib": "pbkdf2_hmac scrypt",
    "os": "forkpty getegid geteuid getgroups getrandom link mkfifo nice openpty pipe2 posix_spawn sched_getaffinity sendfile",
    "signal": "alarm pthread_kill setitimer",
    "time": "thread_time thread_time_ns tzset",
}
# What a program would see in grading. The library must still see the truth.
AS_GRADED = {"maxsize": 2 ** 63 - 1, "platform": "linux"}
# A program's tests may replace these.
write, dumps, open_file = os.write, json.dumps, io.open


def tell(kind, **facts):
    write(channel, dumps({"kind": kind, **facts}).encode())


def leave(status):
    tell("exit", status=status & 255)


def sleep(seconds):
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    tell("sleep", ms=float(seconds) * 1000)


def note_use(module, name, kind):
    real = getattr(module, name, None)

    def noted(*args, **keywords):
        tell("lack", lack={"kind": kind})
        return real(*args, **keywords)

    if real:
        setattr(module, name, noted)


def is_own(frame):
    """Whether the program asks, and not the library or a runner of ours."""
    while frame and "importlib" in frame.f_code.co_filename:
        frame = frame.f_back
    file = frame.f_code.co_filename if frame else ""
    return file == "<frozen runpy>" or not (file.startswith(("/lib/", "<frozen")) or "/.nim/" in file)


def answer_for(module, left_out=(), as_graded={}):
    if as_graded:
        module.__all__ = [name for name in vars(module) if not name.startswith("_")]
    real = {name: vars(module).pop(name) for name in as_graded}

    def answer(name):
        if name in real:
            return (as_graded if is_own(sys._getframe(1)) else real)[name]
        if name in left_out and is_own(sys._getframe(1)):
            tell("lack", lack={"kind": "function", "name": "%s.%s" % (module.__name__, name)})
        raise AttributeError("module %r has no attribute %r" % (module.__name__, name), name=name, obj=module)

    module.__getattr__ = answer


class Absent:
    """The last finder. The library tries modules that it can do without, so only a program's own imports count."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if (path is None and is_own(sys._getframe(1))) or name in NEEDED:
            tell("lack", lack={"kind": "module", "name": name})


def compile_once(path, source, compile_source=zipimport._compile_source):
    """The library comes as source, and compiling unittest takes longer than most cases do."""
    name = path.replace("/", "-")
    try:
        with open_file(COMPILED + name, "rb") as file:
            return marshal.loads(file.read())
    except OSError:
        code = compile_source(path, source)
    with open_file(COMPILED + name, "wb") as file:
        file.write(marshal.dumps(code))
    tell("compiled", name=name)
    return code


def adapt():
    os._exit = sys.modules["posix"]._exit = leave
    time.sleep = sleep
    sys.meta_path[:] = [each for each in sys.meta_path if "pyodide" not in (getattr(each, "__module__", ""))] + [Absent]
    sys.excepthook = sys.__excepthook__
    for name in ("system", "popen", "fork", "execv"):
        note_use(os, name, "processes")
    for name in ("start_new_thread", "start_joinable_thread"):
        note_use(_thread, name, "threads")
    for module, name, kind in (
        ("subprocess", "Popen.__init__", "processes"),
        ("threading", "Thread.start", "threads"),
        ("asyncio", "run", "threads"),
        ("asyncio", "get_event_loop", "threads"),
        ("asyncio", "new_event_loop", "threads"),
        ("socket", "socket.__init__", "network"),
    ):
        owner, _, attribute = name.rpartition(".")
        imported = __import__(module)
        note_use(getattr(imported, owner) if owner else imported, attribute, kind)
    note_use(_socket, "getaddrinfo", "network")
    for name, left_out in LEFT_OUT.items():
        answer_for(__import__(name), left_out.split())
    answer_for(sys, as_graded=AS_GRADED)
    system = os.uname_result(("Linux", *os.uname()[1:]))
    os.uname = lambda: system
    __import__("platform").invalidate_caches()
    zipimport._compile_source = compile_once


def open_streams(is_unbuffered):
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False)
    for number, name, errors in ((1, "stdout", "surrogateescape"), (2, "stderr", "backslashreplace")):
        raw = open(number, "wb", 0 if is_unbuffered else -1, closefd=False)
        stream = io.TextIOWrapper(raw, "utf-8", errors, "\n", number == 2 or raw.isatty(), is_unbuffered)
        setattr(sys, name, stream)
        setattr(sys, "__%s__" % name, stream)


def forget_namesakes(folders):
    """A program's own random.py is the one that it imports."""
    names = {name.removesuffix(".py") for folder in folders if os.path.isdir(folder) for name in os.listdir(folder) if name.endswith(".py")}
    for name in list(sys.modules):
        if name.partition(".")[0] in names - AT_START - set(sys.builtin_module_names):
            del sys.modules[name]


def run(args, env):
    flags = ""
    while args[0].startswith("-") and args[0] not in ("-c", "-m"):
        flags += args.pop(0)
    open_streams("u" in flags or bool(env.get("PYTHONUNBUFFERED")))
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__builtins__ = sys.modules["builtins"]
    kind, target = args[:2] if args[0] in ("-c", "-m") else ("", args[0])
    sys.argv = [kind] + args[2:] if kind else args
    path = os.path.abspath(target)
    first = {"-c": "", "-m": os.getcwd(), "": os.path.dirname(path)}[kind]
    extra = [os.path.abspath(each) for each in env.get("PYTHONPATH", "").split(":") if each]
    sys.path[:] = extra + [each for each in sys.path if each.startswith("/lib")]
    if any(os.path.exists(each + "/sitecustomize.py") for each in extra):
        __import__("sitecustomize")
    if "I" not in flags and "P" not in flags:
        sys.path.insert(0, first)
        forget_namesakes([first, "."])
    if kind == "-m":
        return runpy._run_module_as_main(target)
    if kind == "-c":
        return exec(compile(target, "<string>", "exec"), vars(module))
    # A folder or a zip with a __main__, or a notebook, which nim_start.py claims in the same way.
    if pkgutil.get_importer(path):
        sys.path[:1] = [path]
        return runpy._run_module_as_main("__main__", False)
    if not os.path.isfile(path):
        print("python3: can't open file %r: [Errno 2] No such file or directory" % path, file=sys.stderr)
        raise SystemExit(2)
    module.__file__ = path
    with open(path, "rb") as file:
        source = file.read()
    exec(compile(source, path, "exec"), vars(module))


def without_ours(trace):
    kept = []
    while trace:
        if trace.tb_frame.f_globals is not globals():
            kept.append(trace)
        trace = trace.tb_next
    for outer, inner in zip(kept, kept[1:] + [None]):
        outer.tb_next = inner
    return kept[0] if kept else None


def status_of(error):
    if not isinstance(error, SystemExit):
        trace = without_ours(error.__traceback__)
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        return 1
    if error.code is None or isinstance(error.code, int):
        return error.code or 0
    print(error.code, file=sys.stderr)
    return 1


def shut_down(keeps_files):
    """As Python ends, it finalises the program's objects, and writes out the files that were left open."""
    atexit._run_exitfuncs()
    files = [each for each in gc.get_objects() if isinstance(each, (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom))] if keeps_files else []
    flush(files)
    names = vars(sys.modules["__main__"])
    for name in [name for name, value in names.items() if hasattr(type(value), "__del__")]:
        names[name] = None
    flush([sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__])


def flush(streams):
    for stream in streams:
        try:
            stream.flush()
        except Exception:
            pass


def main():
    global channel
    # Well clear of the numbers that a program's own files get.
    opened = os.open("/dev/worker", os.O_WRONLY)
    channel = os.dup2(opened, 255)
    os.close(opened)
    with open("/lib/job.json", encoding="utf-8") as file:
        job = json.load(file)
    os.environ.clear()
    os.environ.update(job["env"])
    os.chdir(job["folder"])
    random.seed()
    status = 0
    try:
        run(job["args"], job["env"])
    except BaseException as error:
        try:
            status = status_of(error)
        except BaseException:
            status = 1
    try:
        shut_down(job["keepsFiles"])
    finally:
        leave(status)


adapt()
warnings.simplefilter("ignore")
sys.dont_write_bytecode = True
# What is here now is never garbage, and need not be searched for files.
gc.freeze()
