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
from itertools import islice

from nim_owners import FOLDER, INSTALLED, STUDENT, TEACHER, function_in, owner_of, owner_of_file

# A test may replace a built-in function, to ban it or to count its calls.
__builtins__ = dict(vars(builtins))
# Both frameworks then leave these frames out of a traceback.
__unittest = __tracebackhide__ = True

# Of each side. Comparisons stand in loops, and an object that is to hide a wrong answer must come early.
MAX_VALUES = 1000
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
    for field in tree._fields:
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


def chain(*sides):
    return all(map(equal, sides, sides[1:]))


def among(item, collection):
    result = item in collection
    # Elsewhere the hash decides, or the collection's own code.
    if result and type(collection) in (list, tuple):
        refuse_wildcards(item, collection[:MAX_VALUES])
    return result


def asserting(function):
    if not callable(function) or owner_of(function) == STUDENT:
        return function

    def checked(*arguments, **keywords):
        sides = arguments + tuple(keywords.values())
        result = function(*arguments, **keywords)
        if len(sides) > 1:
            refuse_wildcards(sides[0], sides[1])
        return result

    return checked


def refuse_wildcards(left, right, accepts=None):
    if type(left) in PLAIN and type(right) in PLAIN:
        return
    sides = values_in(left), values_in(right)
    for (suspects, _), (peers, others) in (sides, sides[::-1]):
        # What is on both sides is equal whatever it says.
        cleared = set(map(id, peers + TEACHERS_ANY))
        for value in suspects:
            if id(value) not in cleared and equals_everything(value, peers, others, accepts or agrees):
                raise AssertionError(REFUSAL % type(value).__name__)


def values_in(whole):
    """Those whose equality is in doubt, and the types of all."""
    values, suspects, kinds = [whole], [], set()
    for value in values:
        kind = type(value)
        if kind in PLAIN or kind in DECOYS:
            # An empty collection rightly equals whatever has no items to differ.
            if value or kind in (bool, int, float, type(None)):
                kinds.add(kind)
        else:
            kinds.add(kind)
            if is_in_doubt(kind):
                suspects.append(value)
        if kind not in PLAIN and len(values) < MAX_VALUES:
            parts = list(islice(parts_of(value, kind), MAX_VALUES - len(values)))
            found = set(map(type, parts))
            if found <= PLAIN:
                kinds |= found
            else:
                values += parts
    return suspects, kinds


def parts_of(value, kind):
    if issubclass(kind, dict):
        return [*islice(dict.keys(value), MAX_VALUES // 4), *islice(dict.values(value), MAX_VALUES // 2)]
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


def equals_everything(value, peers, others, accepts):
    kind = type(value)
    streams = sys.stdout, sys.stderr
    sys.stdout = sys.stderr = StringIO()
    try:
        # Beginners often answer carelessly for other types. That does no harm where like is compared with like.
        if any(issubclass(kind, each) or issubclass(each, kind) for each in map(type, peers)):
            return accepts(value, object()) and accepts(value, blank(kind))
        return accepts(value, object()) or any(all(accepts(value, decoy) for decoy in DECOYS[each]) for each in DECOYS if each in others)
    finally:
        sys.stdout, sys.stderr = streams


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
builtins.__nim_chain__ = chain
builtins.__nim_asserting__ = asserting
