"""Forks once for each run, so that what it takes to start is paid only once. server.ts gives the protocol.

As `sitecustomize`, it holds Python back just before the script is opened. Each fork returns from here, and so it is
Python itself that runs the script, prints its traceback and shuts down. As a script of its own, its forks execute any
command, and its argument is the line with which a shell does so.

Only a fork reads a job. So the server never holds anything of a case or a submission for a later fork to find.
"""
import _signal
import _thread
import os
import sys

STARTED_WITH = dict(sys.modules)
SOCKET = 3
IS_HOOK = __name__ != "__main__"
# What installers have Python import at start-up. None of them keeps anything that differs from run to run.
HARMLESS = ("sitecustomize", "_distutils_hack", "_virtualenv", "__editable__", "certifi")


class Job:
    def __init__(self, fields):
        self.cwd, self.terminal, self.lines, self.joins_stderr, self.is_simple, self.is_light = fields[:6]
        self.uid, self.cpu_seconds, self.file_bytes, self.memory_bytes, variable_count = map(int, fields[6:11])
        self.variables = dict(each.split(b"=", 1) for each in fields[11 : 11 + variable_count])
        self.words = fields[11 + variable_count :]


def main():
    """Returns only in a fork that has become a run's program."""
    import gc

    # The order in which files are closed at the end depends on how old the collector takes `__main__` to be. So all that is
    # made here costs it just one collection.
    gc.disable()
    import resource

    settings = receive()
    sandbox = __import__("nim_namespaces") if settings else None
    take_lines = end_quickly = None
    if IS_HOOK:
        check_interpreter()
        take_lines = __import__("nim_typing").prepare() if sandbox and os.isatty(0) else None
        end_quickly = __import__("nim_ending").prepare(os._exit)
        step_aside()
    if sandbox:
        sandbox.prepare(*settings)
    gc.collect(0)
    gc.enable()
    serve(sandbox)
    if sandbox:
        sandbox.furnish()
    job = wait_for_job("ready typing" if take_lines else "ready")
    if sandbox:
        enter_sandbox(job, sandbox)
    else:
        connect(job)
        lead_session(job)
    if job.lines:
        take_lines(job.lines.split(b"\n")[:-1], job.memory_bytes)
    if job.is_simple and end_quickly:
        end_quickly()
    limit(job, resource)
    if job.is_light:
        sandbox.keep_light()
    if not IS_HOOK:
        execute(job)
    begin(job)
    if sandbox:
        vars(sandbox).clear()


def serve(sandbox):
    """Returns in each fork.

    A set of objects is ordered by their addresses, so every fork must find the same heap. Hence this loop keeps nothing,
    calls only C, and frees in the opposite order to that in which it allocates.
    """
    while os.read(SOCKET, 1) == b"\n":
        if sandbox:
            if sandbox.syscall(*sandbox.CLONE) == 0:
                return
            # How the run ended is not for a later fork to find.
            sandbox.wait(sandbox.STATUS)
            os.writev(SOCKET, (b"over ", sandbox.STATUS, b"\n"))
            sandbox.clear(sandbox.STATUS, 4)
        else:
            if os.fork() == 0:
                return
            os.write(SOCKET, b"over %b\n" % os.wait()[1].to_bytes(4, "little"))
    os._exit(0)


def check_interpreter():
    """A fork would share whatever the installation's own start-up code has made."""
    if sys.implementation.name != "cpython" or sys.version_info < (3, 8):
        raise RuntimeError("this Python is not CPython 3.8 or later")
    if _thread._count() or len(os.listdir("/proc/self/fd")) > SOCKET + 2:
        raise RuntimeError("this Python starts a thread or opens a file at start-up")
    library = os.path.dirname(os.__file__)
    for name, module in STARTED_WITH.items():
        path = getattr(module, "__file__", None) or library
        is_standard = path.startswith(library) and "-packages" not in path[len(library) :]
        # setuptools makes a namespace package without running it.
        is_empty = path.endswith(".py") and "__builtins__" not in vars(module)
        if not is_standard and not is_empty and not name.startswith(HARMLESS):
            raise RuntimeError("this Python imports %s at start-up" % name)


def step_aside():
    """Takes out every trace of this file that Python keeps."""
    ours = [sys.modules.pop(name) for name in set(sys.modules) - set(STARTED_WITH)]
    theirs = [each for module in ours for each in vars(module).values() if each is not os]
    # These hold cycles, and as garbage `gc.collect` would count them. So they stay alive, where no program looks.
    os.register_at_fork(after_in_parent=[Job, ours, theirs].__len__)
    here, _, others = os.environ["PYTHONPATH"].partition(os.pathsep)
    if others:
        os.environ["PYTHONPATH"] = others
    else:
        del os.environ["PYTHONPATH"]
    sys.path.remove(here)
    # The other folders are the run's own, and are not there yet.
    for path in [here] + others.split(os.pathsep):
        sys.path_importer_cache.pop(os.path.abspath(path), None)


def enter_sandbox(job, sandbox):
    if job.terminal:
        job.terminal = sandbox.as_console(job.terminal)
    connect(job)
    lead_session(job)
    if job.is_light:
        # `os.fork` would have seen to this.
        if "random" in sys.modules:
            sys.modules["random"].seed()
    else:
        sandbox.make_network()
        leave_first_process(job)
    if job.terminal and job.uid:
        os.fchown(0, job.uid, job.uid)
    sandbox.drop_rights(job.uid)


def leave_first_process(job):
    """The first process of new namespaces ignores most signals. So it stays behind, as bubblewrap's does, and forks again."""
    on_interrupt = _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    pid = os.fork()
    if pid:
        os._exit(status_of(pid))
    _signal.signal(_signal.SIGINT, on_interrupt)
    lead_group(job)


def wait_for_job(greeting):
    # The other ends are opened through /proc.
    for descriptor in () if os.isatty(0) else (0, 1, 2):
        reading, writing = os.pipe()
        os.dup2(writing if descriptor else reading, descriptor)
        os.close(reading)
        os.close(writing)
    say(greeting)
    return Job(receive())


def connect(job):
    if job.terminal:
        move(os.open(job.terminal, os.O_RDWR | os.O_NOCTTY), 0, 1, 2)
    if job.joins_stderr:
        os.dup2(1, 2)


def lead_session(job):
    os.setsid()
    # A session's leader gains a controlling terminal by opening one.
    if job.terminal:
        move(os.open(job.terminal, os.O_RDWR), 0)


def lead_group(job):
    """The first process's group has the number 1, and to signal that one means every process but oneself."""
    os.setpgid(0, 0)
    if job.terminal:
        on_background = _signal.signal(_signal.SIGTTOU, _signal.SIG_IGN)
        os.tcsetpgrp(0, os.getpid())
        _signal.signal(_signal.SIGTTOU, on_background)


def move(descriptor, *targets):
    for target in targets:
        os.dup2(descriptor, target)
    os.close(descriptor)


def limit(job, resource):
    os.chdir(job.cwd)
    for kind, soft, hard in (
        (resource.RLIMIT_CORE, 0, 0),
        (resource.RLIMIT_CPU, job.cpu_seconds, job.cpu_seconds + 1),
        (resource.RLIMIT_FSIZE, job.file_bytes, job.file_bytes),
    ):
        try:
            resource.setrlimit(kind, (soft, hard))
        except ValueError:
            pass  # It is lower already.


def begin(job):
    os.environb.update(job.variables)
    arguments = [os.fsdecode(word) for word in job.words]
    sys.argv.extend(arguments)
    getattr(sys, "orig_argv", []).extend(arguments)
    say("started")
    os.close(SOCKET)


def execute(job):
    for ignored_by_python in (_signal.SIGPIPE, _signal.SIGXFSZ):
        _signal.signal(ignored_by_python, _signal.SIG_DFL)
    os.set_inheritable(SOCKET, False)
    say("started")
    try:
        os.execve(job.words[0], job.words, job.variables)
    except OSError:
        # As in a cold start, a shell runs a script with no first line, or says what is wrong.
        os.execve("/bin/sh", ["/bin/sh", "-c", sys.argv[1], "sh", *job.words], job.variables)


def status_of(program):
    """As a shell gives it. This also clears away the orphans that fall to the first process of a namespace."""
    while True:
        pid, status = os.wait()
        if pid == program:
            return 128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


def say(line):
    os.write(SOCKET, line.encode("ascii", "replace") + b"\n")


def receive():
    return read(int(read(8))).split(b"\0")[:-1]


def read(count):
    data = b""
    while len(data) < count:
        data += os.read(SOCKET, count - len(data)) or os._exit(0)
    return data


try:
    main()
except BaseException as error:
    # Python would carry on to the script, with whatever rights this process still has.
    try:
        say("failed " + " ".join((str(error) or type(error).__name__).split()))
        # To be gone already would break the socket before that is read.
        while os.read(SOCKET, 4096):
            pass
    finally:
        os._exit(1)
del sys.modules[__name__]
# A module that we still referred to would be shut down in another order.
globals().clear()
# The installation's own, or a case's. Where there is none, Python takes the ImportError for just that.
__import__("sitecustomize")
