"""Runs a command as a container would: `forbid.py WHAT,... COMMAND...`, where each is `namespaces` or `landlock`."""
import ctypes, errno, os, struct, sys

CLONE, UNSHARE = {"x86_64": (56, 272), "aarch64": (220, 97)}[os.uname().machine]
CLONE3, LANDLOCK, ANY_NAMESPACE = 435, 444, 0x7E020000


def fail(error):
    return (0x06, 0, 0, 0x50000 | error)


ALLOW = (0x06, 0, 0, 0x7FFF0000)
program = [(0x20, 0, 0, 0)]
if "landlock" in sys.argv[1]:
    program += [(0x15, 0, 1, LANDLOCK), fail(errno.ENOSYS)]
if "namespaces" in sys.argv[1]:
    program += [(0x15, 0, 1, CLONE3), fail(errno.ENOSYS)]
    for call in CLONE, UNSHARE:
        program += [(0x15, 0, 4, call), (0x20, 0, 0, 16), (0x45, 0, 1, ANY_NAMESPACE), fail(errno.EPERM), ALLOW]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in program + [ALLOW]))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == 0
assert prctl(22, 2, struct.pack("HP", len(program) + 1, ctypes.addressof(code)), 0, 0) == 0
os.execvp(sys.argv[2], sys.argv[2:])
