"""Sees whether a test framework still is as it was before a student's code ran."""
import builtins
import sys
from operator import attrgetter, is_

from nim_owners import INSTALLED, STUDENT, TEACHER, function_in, owner_of

# A test may replace a built-in function, to ban it or to count its calls.
__builtins__ = dict(vars(builtins))

# Students' own tests set these, and no verdict depends on them.
HARMLESS = ("sortTestMethodsUsing", "shortDescription", "__str__", "__repr__", "main")
TALKS = ("print", "input", "open", "exit", "quit", "help", "breakpoint", "__import__", "_")
# Module → the names in it that tests decide by. Tests mock these too, so only a student's own code counts as a change.
HELPERS = {
    "builtins": [name for name in vars(builtins) if name not in TALKS and not name.startswith("__nim")],
    "math": ["isclose", "fabs"],
    "numpy": ["allclose", "isclose", "array_equal"],
    "numpy.testing": ["assert_allclose", "assert_equal", "assert_array_equal", "assert_almost_equal", "assert_array_almost_equal"],
}
EXPECTS_FAILURE = "__unittest_expecting_failure__"
CODE = attrgetter("__code__")


class Framework:
    def __init__(self, *packages):
        """Takes the modules of these packages that are loaded by now, and our own."""
        self.modules = {name: each for name, each in sys.modules.items() if name.partition(".")[0] in packages or name.startswith("nim_")}
        self.spaces, self.functions, self.codes, self.methods = {}, [], [], set()
        for name, module in self.modules.items():
            self.watch(name, module)
            for value in vars(module).values():
                if isinstance(value, type) and value.__module__ == name:
                    self.watch("%s.%s" % (name, value.__name__), value)
        self.watch("builtins", builtins, lambda name: name.startswith("__nim"))

    def watch(self, label, owner, matters=lambda name: name not in HARMLESS):
        if id(owner) in self.spaces:
            return
        before = dict(vars(owner))
        self.spaces[id(owner)] = [label, owner, matters, before, list(before.values())]
        for name, value in before.items():
            function = function_in(value)
            if function and matters(name):
                self.functions.append(function)
                self.codes.append(function.__code__)
                if isinstance(owner, type):
                    self.methods.add(function)

    def watch_tests(self, owner):
        """A module or class of the teacher's, whose other names may well be set to a student's functions."""
        self.watch(owner.__name__, owner, lambda name: name.startswith(("test", "assert", "_call")) or name in ("fail", "__call__"))

    def change(self, *objects):
        """The name of something that was replaced, or None. `objects` must not have methods of their own."""
        return next(self.changes(objects), None)

    def changes(self, objects):
        for name, module in self.modules.items():
            if sys.modules.get(name, module) is not module:
                yield name
        if list(map(CODE, self.functions)) != self.codes:
            yield from (each.__qualname__ for each, code in zip(self.functions, self.codes) if each.__code__ is not code)
        for space in self.spaces.values():
            label, owner, matters, before, last = space
            now = vars(owner)
            if len(now) == len(last) and all(map(is_, now.values(), last)):
                continue
            for name, value in list(now.items()):
                was = before[name] if name in before else inherited(owner.__mro__[1:] if isinstance(owner, type) else [builtins], name)
                # A property would take the place of each object's own variable, and the flag would make each failure a pass.
                decides = value is not was and (is_code(was) or type(value) is property or name == EXPECTS_FAILURE)
                if decides and matters(name) and not self.is_trusted(value):
                    yield "%s.%s" % (label, name)
            yield from ("%s.%s" % (label, name) for name in before if name not in now and matters(name) and function_in(before[name]))
            space[4] = list(now.values())
        for each in objects:
            for name, value in list(getattr(each, "__dict__", {}).items()):
                if callable(value) and is_verdict(name) and is_code(inherited(type(each).__mro__, name)) and not self.is_trusted(value):
                    yield "%s.%s" % (type(each).__name__, name)
        for module, names in HELPERS.items():
            now = getattr(sys.modules.get(module), "__dict__", {})
            yield from ("%s.%s" % (module, name) for name in names if function_in(now.get(name)) and owner_of(now[name]) == STUDENT)

    def is_trusted(self, value):
        """Plugins and teachers extend a framework too. But nobody has a use for one of its methods in another's place."""
        owner = owner_of(value)
        return owner == TEACHER or owner == INSTALLED and function_in(value) not in self.methods


def inherited(classes, name):
    return next((vars(each)[name] for each in classes if name in vars(each)), None)


def is_code(value):
    """A module's variable that holds a student's function is not part of the framework."""
    return (callable(value) or function_in(value) is not None) and owner_of(value) != STUDENT


def is_verdict(name):
    return "assert" in name.lower() or name.startswith(("add", "_call", "pytest_", "append_")) or name in ("fail", "runtest", "stopTest")
