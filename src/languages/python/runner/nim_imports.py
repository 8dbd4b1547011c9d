"""Where a student's module has the name of an installed one, their code gets theirs, and the tests get the real one."""
import builtins
import os
import sys
from importlib.machinery import PathFinder

from nim_job import JOB
from nim_owners import INSTALLED, STUDENT, TEACHER, name_of, owner_of_file

# Tests decide by these, so a pattern such as *.py does not ask students to write them.
NEVER_ASKED = ("math", "cmath", "numpy", "mock", "doctest", "hypothesis")


class Contested:
    """A name with two modules. `sys.modules` has those of one side, and `aside` those of the other."""

    names = {}

    def __init__(self, name, is_asked):
        self.name, self.is_asked = name, is_asked
        self.is_own, self.aside = False, {}

    def turn_to_importer(self):
        owner = importer()
        is_own = owner == STUDENT or owner == TEACHER and self.is_asked
        if is_own != self.is_own:
            loaded = {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == self.name}
            sys.modules.update(self.aside)
            self.is_own, self.aside = is_own, loaded


class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        own = None if path or name in sys.builtin_module_names else PathFinder.find_spec(name)
        if not own or not own.origin or owner_of_file(own.origin) != STUDENT or is_among(own, JOB["required"]):
            return None
        installed = PathFinder.find_spec(name, [each for each in sys.path if owner_of_file(os.path.abspath(each) + "/x") == INSTALLED])
        if not installed or not installed.origin:
            return None
        if not Contested.names:
            builtins.__import__ = taking_turns(builtins.__import__)
        contested = Contested.names.setdefault(name, Contested(name, name not in NEVER_ASKED and is_among(own, JOB["asked"])))
        contested.turn_to_importer()
        return None if contested.is_own else installed


def is_among(spec, names):
    name = name_of(spec.origin)
    folder = name.rpartition("/")[0] + "/"
    return name in names or bool(spec.submodule_search_locations) and any(each.startswith(folder) for each in names)


def taking_turns(real):
    def take_turn(name, globals=None, locals=None, fromlist=(), level=0):
        top = (globals or {}).get("__package__") or "" if level else name
        contested = Contested.names.get(top.partition(".")[0])
        if contested:
            contested.turn_to_importer()
        return real(name, globals, locals, fromlist, level)

    return take_turn


def importer():
    frame = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in (__name__, "importlib", "_frozen_importlib"):
        frame = frame.f_back
    return owner_of_file(frame.f_code.co_filename) if frame else INSTALLED


def install():
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Finder)
