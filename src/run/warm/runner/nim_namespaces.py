"""Inside one bubblewrap sandbox, gives each run its own processes, network, IPC, terminals and writable folders."""
# The `ctypes` package would make every fork larger, and slower to end.
import _ctypes
import os

NEW_MOUNTS, NEW_IPC, NEW_PIDS, NEW_NETWORK, SIGCHLD = 0x20000, 0x8000000, 0x20000000, 0x40000000, 17
# `unshare` would take one fork more. The C library is not told of this one, so it may make no thread nor signal itself.
CLONE_NUMBER = {"x86_64": 56, "aarch64": 220}[os.uname().machine]
CLONE = (CLONE_NUMBER, NEW_MOUNTS | NEW_IPC | NEW_PIDS | SIGCHLD, None, None, None, None)
NO_SUID, NO_DEVICES, NO_EXEC, BIND, RECURSIVE, PRIVATE = 2, 4, 8, 0x1000, 0x4000, 0x40000
INET, DATAGRAMS, SET_INTERFACE_FLAGS = 2, 2, 0x8914
LOOPBACK_UP = b"lo".ljust(16, b"\0") + b"\1".ljust(24, b"\0")
SET_DUMPABLE, SET_SECCOMP, FILTER_MODE, DROP_FROM_BOUNDS = 4, 22, 2, 24
# CHOWN, SETGID, SETUID, SETPCAP, NET_ADMIN and SYS_ADMIN.
SERVERS_CAPABILITIES = (0, 6, 7, 8, 12, 21)
SERVERS_FOLDERS = (b"work", b".server")
CAPABILITIES_HEADER = (0x20080522).to_bytes(8, "little")
# The kernel fills this in place.
STATUS = bytes(4)


class Int(_ctypes._SimpleCData):
    _type_ = "i"


class Function(_ctypes.CFuncPtr):
    _flags_ = _ctypes.FUNCFLAG_CDECL | _ctypes.FUNCFLAG_PYTHONAPI | _ctypes.FUNCFLAG_USE_ERRNO
    _restype_ = Int
    _handle = _ctypes.dlopen(None)


FUNCTIONS = {name: Function((name, Function)) for name in ("mount", "socket", "ioctl", "prctl", "capset", "unshare")}
syscall, wait, clear = (Function((name, Function)) for name in ("syscall", "wait", "bzero"))


def call(name, *arguments):
    result = FUNCTIONS[name](*arguments)
    if result < 0:
        raise OSError("%s: %s" % (name, os.strerror(_ctypes.get_errno())))
    return result


def prepare(light_filter, *folders):
    """Once, in the server. Each folder to cap is given as `PATH BYTES`."""
    global capped_folders, filter_code, filter_program
    capped_folders = [each.split() for each in folders]
    filter_code = bytes.fromhex(light_filter.decode())
    address = id(filter_code) + bytes.__basicsize__ - 1
    filter_program = (len(filter_code) // 8).to_bytes(8, "little") + address.to_bytes(8, "little")
    # It keeps the capabilities that it has, but nothing that it starts could gain them.
    for capability in SERVERS_CAPABILITIES:
        call("prctl", DROP_FROM_BOUNDS, capability, 0, 0, 0)


def furnish():
    """Covers all that a run could change, or that shows other processes."""
    call("mount", None, b"/", None, RECURSIVE | PRIVATE, None)
    call("mount", b"proc", b"/proc", b"proc", NO_SUID | NO_DEVICES | NO_EXEC, None)
    call("mount", b"devpts", b"/dev/pts", b"devpts", NO_SUID | NO_EXEC, b"newinstance,ptmxmode=0666,mode=620")
    for path, size in capped_folders:
        cover(path, size)


def make_network():
    call("unshare", NEW_NETWORK)
    socket = call("socket", INET, DATAGRAMS, 0)
    call("ioctl", socket, SET_INTERFACE_FLAGS, LOOPBACK_UP)
    os.close(socket)


def keep_light():
    call("prctl", SET_SECCOMP, FILTER_MODE, filter_program, 0, 0)


def cover(path, size):
    """An interpreter that is installed there shows through, read-only."""
    os.chdir(path)
    call("mount", b"tmpfs", path, b"tmpfs", NO_SUID | NO_DEVICES, b"mode=1777,size=" + size)
    for name in os.listdir(b"."):
        if name not in SERVERS_FOLDERS:
            os.mkdir(path + b"/" + name)
            call("mount", name, path + b"/" + name, None, BIND | RECURSIVE, None)
    os.chdir("/")


def as_console(terminal):
    """bubblewrap shows a terminal by this name, so until now it has been the server's own."""
    call("mount", terminal, b"/dev/console", None, BIND, None)
    return b"/dev/console"


def drop_rights(uid):
    """`uid` is 0 where the user is to stay the same. bubblewrap has already ruled out gaining any rights again."""
    if uid:
        os.setgroups([])
        os.setresgid(uid, uid, uid)
        os.setresuid(uid, uid, uid)
    call("capset", CAPABILITIES_HEADER, bytes(24))
    # A change of user closes a process to inspection, until its next `exec`.
    call("prctl", SET_DUMPABLE, 1, 0, 0, 0)
