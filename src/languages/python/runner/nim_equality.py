"""Fails a comparison in the teacher's code that holds only because one side says that it equals everything.

The teacher's code is compiled so that its comparisons pass through here, and a student's code is left as it is. An
object with an equality of its own is then shown decoys: values like the one that it met, which cannot all equal it.
"""
import _ast
import builtins
import os
import sys
from _collections import deque
from _io import StringIO
from itertools import chain, islice

from nim_owners import FOLDER, INSTALLED, TEACHER, function_in, owner_of, owner_of_file

# A test may replace a built-in function, to ban it or to count its calls.
__builtins__ = dict(vars(builtins))
# Both frameworks then leave these frames out of a traceback.
__unittest = __tracebackhide__ = True

# How far each side is looked into: at first, and once so many values have been seen that comparisons must stand in a loop.
MAX_VALUES, FEW_VALUES, PATIENCE = 1000, 8, 50000
PLAIN = frozenset((type(None), bool, int, float, complex, str, bytes, range))
COLLECTIONS = (list, tuple, set, frozenset, deque, type({}.values()), type({}.keys()), type({}.items()))
MATCHERS = ("unittest.mock", "mock.", "_pytest.")
REFUSAL = "An object of the class %s says that it equals everything, so it does not count as equal."
DECOYS = {
    bool: (True, False),
    int: (0, 1, -7919, 2**80),
    float: (0.0, 1.5, -7919.25, 1e300),
    str: ("?", "no such text", "7919"),
    bytes: (b"?", b"no such text"),
    list: (["?"], [0, 7919]),
    tuple: (("?",), (0, 7919)),
    set: ({"?"}, {0, 7919}),
    dict: ({"?": 0}, {0: 1, 7919: 2}),
}
NAMES_OF_ANY = {"ANY"}
TEACHERS_ANY = []
TEXTS = {}


def has_tests(path):
    """A module that the teacher gives students to build on is left to run at full speed."""
    return owner_of_file(path) == TEACHER and any(word in text_of(path) for word in ("assert", "unittest", "pytest", "ANY"))


def guarded(tree):
    """Changes a syntax tree in place."""
    # A pattern of `match` may hold no call.
    for field in (each for each in tree._fields if each != "pattern"):
        child = getattr(tree, field, None)
        if isinstance(child, list):
            child[:] = [guarded(each) if isinstance(each, _ast.AST) else each for each in child]
        elif isinstance(child, _ast.AST):
            setattr(tree, field, guarded(child))
    if isinstance(tree, _ast.Compare):
        kinds, sides = {type(each).__name__ for each in tree.ops}, [tree.left] + tree.comparators
        # Arithmetic such as `n % k == 0` is the teacher's own, and often in a tight loop.
        if isinstance(tree.left, _ast.BinOp) and isinstance(tree.left.op, _ast.Mod):
            return tree
        if kinds == {"Eq"} and len(sides) > 2:
            return call_at(tree, "__nim_chain__", sides)
        if len(sides) == 2 and kinds <= {"Eq", "NotEq", "In", "NotIn"}:
            return call_at(tree, "__nim_%s__" % kinds.pop(), sides)
    if isinstance(tree, (_ast.Attribute, _ast.Name)) and isinstance(tree.ctx, _ast.Load):
        name = getattr(tree, "attr", None) or tree.id
        if asserts_equality(name):
            return call_at(tree, "__nim_asserting__", [tree])
        if name in NAMES_OF_ANY:
            return call_at(tree, "__nim_any__", [tree])
    if isinstance(tree, _ast.alias) and tree.name == "ANY":
        NAMES_OF_ANY.add(tree.asname)
    return tree


def asserts_equality(name):
    words = name.lower()
    return words.startswith("assert") and "not" not in words and ("equal" in words or "close" in words or name == "assertIn")


def call_at(node, name, arguments):
    place = {key: getattr(node, key) for key in node._attributes if hasattr(node, key)}
    return _ast.Call(_ast.Name(name, _ast.Load(), **place), arguments, [], **place)


def equal(left, right):
    result = left == right
    if (type(left) not in PLAIN or type(right) not in PLAIN) and is_yes(result):
        refuse_wildcards(left, right)
    return result


def unequal(left, right):
    result = left != right
    if (type(left) not in PLAIN or type(right) not in PLAIN) and is_no(result):
        refuse_wildcards(left, right, never_differs)
    return result


def all_equal(*sides):
    return all(map(equal, sides, sides[1:]))


def among(item, collection):
    result = item in collection
    if result:
        refuse_in(item, collection)
    return result


def refuse_in(item, collection):
    # Elsewhere the hash decides, or the collection's own code.
    if type(collection) not in (list, tuple):
        return
    kinds = {type(item), *map(type, islice(collection, MAX_VALUES))} - PLAIN
    # To look for it again would upset a test that counts comparisons by a class of its own.
    if any(kind in DECOYS or is_in_doubt(kind) for kind in kinds) and item in collection:
        refuse_wildcards(item, collection[collection.index(item)])


def asserting(function):
    """Only a library's assertion needs this: the teacher's own is guarded within."""
    if owner_of(function) != INSTALLED or not hasattr(function, "__code__"):
        return function

    def checked(*arguments, **keywords):
        result = function(*arguments, **keywords)
        sides = [each for each in (*arguments, *keywords.values()) if not hasattr(type(each), "failureException")]
        if len(sides) > 1:
            (refuse_in if function.__name__ == "assertIn" else refuse_wildcards)(sides[0], sides[1])
        return result

    return checked


def refuse_wildcards(left, right, accepts=None):
    if type(left) in PLAIN and type(right) in PLAIN:
        return
    try:
        sides = Side(left), Side(right)
        found = [value for own, other in (sides, sides[::-1]) for value in own.wildcards(other, accepts or agrees)]
    except Exception:
        # What cannot be looked into is not held against a student.
        return
    if found:
        raise AssertionError(REFUSAL % type(found[0]).__name__)


class Side:
    """The values within one side of a comparison: the `suspects`, whose equality is in doubt, and the `kinds` of all."""

    looked_at = 0

    def __init__(self, whole):
        most = MAX_VALUES if Side.looked_at < PATIENCE else FEW_VALUES
        values, self.suspects, self.kinds = [whole], [], set()
        for value in values:
            kind = type(value)
            is_built_in = kind in PLAIN or kind in DECOYS
            # An empty collection rightly equals whatever has no items to differ.
            if not is_built_in or kind in (bool, int, float) or value:
                self.kinds.add(kind)
            if not is_built_in and is_in_doubt(kind):
                self.suspects.append(value)
            if kind not in PLAIN and len(values) < most:
                parts = list(islice(parts_of(value, kind), most - len(values)))
                found = set(map(type, parts))
                if found <= PLAIN:
                    self.kinds |= found
                else:
                    values += parts
        self.is_whole = len(values) < most
        Side.looked_at += len(values)

    def wildcards(self, other, accepts):
        if not self.suspects:
            return []
        # What is on both sides is equal whatever it says.
        cleared = set(map(id, other.suspects + TEACHERS_ANY))
        streams = sys.stdout, sys.stderr
        sys.stdout = sys.stderr = StringIO()
        try:
            return [each for each in self.suspects if id(each) not in cleared and equals_everything(each, other, accepts)]
        finally:
            sys.stdout, sys.stderr = streams


def parts_of(value, kind):
    if issubclass(kind, dict):
        return chain.from_iterable(dict.items(value))
    for base in COLLECTIONS:
        if issubclass(kind, base):
            return base.__iter__(value)
    # These are compared by their fields.
    if hasattr(kind, "__dataclass_fields__"):
        return [getattr(value, name, None) for name, field in kind.__dataclass_fields__.items() if field.compare]
    if kind is type(sys.implementation) or kind.__module__ == "collections":
        return getattr(value, "__dict__", {}).values()
    if kind.__module__ == "numpy" and kind.__name__ == "ndarray" and value.dtype.kind == "O":
        return value.flat
    return ()


def is_in_doubt(kind):
    """A library's classes are taken at their word, but for those that are made to match anything."""
    for name in ("__eq__", "__ne__"):
        base = next(each for each in kind.__mro__ if name in vars(each))
        method = vars(base)[name]
        if type(method) is type(object.__eq__) or owner_of(method) == TEACHER:
            continue
        if owner_of(method) != INSTALLED or base.__module__.startswith(MATCHERS):
            return True
    return False


def as_the_teachers(value):
    """A test may expect `[1, ANY]`, and all share one ANY. So the teacher's code gets another."""
    if type(value).__name__ != "_ANY":
        return value
    if not TEACHERS_ANY:
        TEACHERS_ANY.append(type(value)())
    return TEACHERS_ANY[0]


def text_of(name):
    if name not in TEXTS:
        try:
            with open(os.path.join(FOLDER, name), encoding="latin-1") as file:
                TEXTS[name] = file.read()
        except OSError:
            TEXTS[name] = ""
    return TEXTS[name]


def equals_everything(value, other, accepts):
    kind = type(value)
    family = [base for base in kind.__mro__ if base.__module__ != "builtins"]
    # Beginners often answer carelessly for other types. That does no harm where like is compared with like.
    if not other.is_whole or any(base in each.__mro__ for base in family for each in other.kinds):
        return accepts(value, object()) and accepts(value, blank(kind))
    decoys = [[object()], *(DECOYS[each] for each in DECOYS if each in other.kinds)]
    return any(all(accepts(value, decoy) for decoy in alike) for alike in decoys)


def blank(kind):
    """An object of the class that holds nothing, or None."""
    for base in kind.__mro__:
        if "__new__" in vars(base) and not function_in(vars(base)["__new__"]):
            try:
                return base.__new__(kind)
            except Exception:
                return None


def agrees(value, decoy):
    try:
        return is_yes(value == decoy)
    except (Exception, SystemExit):
        return False


def never_differs(value, decoy):
    """A collection asks its items for `==`, even when it is itself asked for `!=`."""
    try:
        return agrees(value, decoy) or is_no(value != decoy)
    except (Exception, SystemExit):
        return False


def is_yes(result):
    """An array, or an expression that `==` builds, is no answer."""
    return type(result) in PLAIN and bool(result)


def is_no(result):
    return type(result) in (bool, int) and not result


builtins.__nim_Eq__ = equal
builtins.__nim_NotEq__ = unequal
builtins.__nim_In__ = among
builtins.__nim_NotIn__ = lambda item, collection: not among(item, collection)
builtins.__nim_any__ = as_the_teachers
builtins.__nim_chain__ = all_equal
builtins.__nim_asserting__ = asserting
