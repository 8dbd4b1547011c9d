"""Loads a teacher's file of tests so that a fault in the student's code costs only the tests that meet it."""
import _ast
import dis
import inspect
import os
import sys

import nim_equality
import nim_loader
from nim_job import JOB
from nim_loader import DEFINITIONS
from nim_owners import STUDENT, TEACHER, owner_of_file
from nim_report import literal, mark, where

# `import *` may bring these from a student's module, and they would choose the tests or decide their outcomes.
DECIDING_NAMES = ("load_tests", "pytestmark", "pytest_plugins", "pytest_generate_tests")
IMPORTS = (_ast.Import, _ast.ImportFrom)
ASSIGNMENTS = (_ast.Assign, _ast.AnnAssign)
# Name → why the teacher's files do not have it.
LACKING = {}
UNREADABLE = []
SUITES = []
REPORTERS = []
PARSE = nim_loader.parse


class Missing:
    """Stands for what the student's code did not give. A test that touches one fails, even if it catches the error."""

    has_begun = False
    met = None

    def __init__(self, error, name=None):
        self._error = error
        if name:
            # pytest names a test after its parameters.
            self.__name__ = name

    def _refuse(self, *_):
        Missing.met = self._error
        raise self._error

    def _derive(self, *_, **__):
        return self._refuse() if Missing.has_begun else Missing(self._error)

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self._derive()

    def __iter__(self):
        # A framework that asks for a test's parameters gets none, and the test then counts as not run.
        is_collecting = JOB["forgives"] == "all" and not Missing.has_begun and not nim_loader.Silence.depth
        return iter(()) if is_collecting else self._refuse()

    __call__ = __getitem__ = _derive
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __contains__ = __float__ = __index__ = _refuse
    __hash__ = object.__hash__


def stand_in(name):
    if name.startswith("__") or owner_of_file(sys._getframe(1).f_code.co_filename) != TEACHER:
        raise AttributeError(name)
    return Missing(NameError("name %r is not defined" % name), name)


def install(reporter):
    """Until `settle`, a student's module has every name that the teacher's code asks it for."""
    REPORTERS.append(reporter)
    execute = nim_loader.Loader.exec_module

    def execute_and_fill(loader, module):
        execute(loader, module)
        if not Missing.has_begun and owner_of_file(loader.path) == STUDENT:
            vars(module).setdefault("__getattr__", stand_in)

    def parse_and_guard(path):
        name, statements = PARSE(path)
        return name, list(map(nim_equality.guarded, statements)) if nim_equality.has_tests(path) else statements

    nim_loader.Loader.exec_module = execute_and_fill
    nim_loader.parse = parse_and_guard


def load(module, rewrite=lambda tree: None):
    """Runs one of the teacher's files, a top-level statement at a time."""
    try:
        name, statements = PARSE(module.__file__)
    except SyntaxError as error:
        nim_loader.unreadable(error)
    tree = _ast.Module(statements, [])
    rewrite(tree)
    futures = [each for each in tree.body if getattr(each, "module", None) == "__future__"]
    for statement in nim_equality.guarded(tree).body:
        place = "%s:%d" % (name, statement.lineno)
        mark("load", literal(place))
        try:
            with nim_loader.Silence():
                if place in nim_loader.SKIPPED:
                    raise RuntimeError("%s crashes or never ends" % place)
                exec(compile(_ast.Module(futures + [statement], []), name, "exec", 0, True), vars(module))
        except BaseException as error:
            go_without(statement, error, place, vars(module))
    for each in DECIDING_NAMES:
        if each not in nim_equality.text_of(module.__file__):
            vars(module).pop(each, None)
    SUITES.append(module)


def go_without(statement, error, place, namespace):
    if isinstance(error, ModuleNotFoundError) and not passed_through(error, STUDENT) and is_library(error.name or ""):
        fix = 'Install it, or list it in "files" or "submission.files".'
        REPORTERS[0].cannot_run("%s imports %s, which %s does not have. %s" % (place, error.name, sys.executable, fix))
    if not is_forgiven(statement, error, place):
        give_up(error)
    if isinstance(statement, IMPORTS):
        UNREADABLE.append(error)
        # `import a, b` still gives the one that can be loaded.
        for alias in statement.names if isinstance(statement, _ast.Import) else ():
            try:
                exec("import %s%s" % (alias.name, " as " + alias.asname if alias.asname else ""), namespace)
            except BaseException:
                namespace[alias.asname or alias.name.partition(".")[0]] = Missing(error)
        if isinstance(statement, _ast.Import):
            return
    else:
        mark("skipped", literal([place, nim_loader.reason_for(error)]))
    for name in nim_loader.bound_by(statement) or assigned_by(statement):
        if not (isinstance(statement, DEFINITIONS) and name.lower().startswith("test")):
            namespace[name] = Missing(error, name if isinstance(statement, IMPORTS) else None)


def is_library(module):
    """As far as the spec shows, no student is asked for it."""
    asked = "/".join(JOB["handedIn"])
    return bool(asked) and "*" not in asked and module.partition(".")[0] not in asked.replace(".", "/").split("/")


def is_forgiven(statement, error, place):
    """Not a check that the teacher makes of the whole program, nor what could make a test vanish unnoticed."""
    if isinstance(statement, IMPORTS):
        is_absent = isinstance(error, ModuleNotFoundError) and "%s.py" % (error.name or "").replace(".", "/") in JOB["handedIn"]
        is_broken = isinstance(error, SyntaxError) and owner_of_file(error.filename or "<") == STUDENT
        return JOB["forgives"] != "nothing" and (is_absent or is_broken) and statement.names[0].name != "*"
    if JOB["forgives"] != "all":
        return JOB["forgives"] == "values" and isinstance(statement, ASSIGNMENTS)
    return isinstance(statement, ASSIGNMENTS + DEFINITIONS) or place in nim_loader.SKIPPED or error is Missing.met or passed_through(error, STUDENT)


def assigned_by(node):
    if isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store):
        return [node.id]
    # A loop that stops half way leaves its table unfinished.
    if isinstance(node, (_ast.Attribute, _ast.Subscript)) and isinstance(node.value, _ast.Name):
        is_filled = isinstance(node.ctx, _ast.Store) or getattr(node, "attr", "") in ("append", "extend", "add", "update")
        return [node.value.id] if is_filled else []
    if isinstance(node, (_ast.comprehension, _ast.Lambda) + DEFINITIONS):
        return []
    fields = [getattr(node, field, None) for field in node._fields]
    children = [child for field in fields for child in (field if isinstance(field, list) else [field])]
    return [name for child in children if isinstance(child, _ast.AST) for name in assigned_by(child)]


def passed_through(error, owner):
    traceback = error.__traceback__
    while traceback and owner_of_file(traceback.tb_frame.f_code.co_filename) != owner:
        traceback = traceback.tb_next
    return traceback is not None


def is_said(word):
    """A student's code can put any mark on a test, so one counts only if the teacher's files speak of it."""
    return any(word in nim_equality.text_of(name) for name in JOB["given"])


def give_up(error):
    # The file may have caught it, and raised a message of its own.
    for each in (error, error.__context__):
        if isinstance(each, SyntaxError):
            nim_loader.unreadable(each)
    mark("unreadable", literal("\n".join(filter(None, [where(error.__traceback__), "%s: %s" % (type(error).__name__, error)]))))
    os._exit(0)


def settle():
    """From here on, what is missing is not there."""
    Missing.has_begun = True
    has_any = False
    for module in nim_loader.Loader.loaded + SUITES:
        has_any = has_any or owner_of_file(module.__file__) == STUDENT and sys.modules.get(module.__name__) is module
        for name, value in list(vars(module).items()):
            if type(value) is Missing:
                LACKING[name] = value._error
            if type(value) is Missing or value is stand_in:
                del vars(module)[name]
    if UNREADABLE and not has_any:
        give_up(UNREADABLE[0])


def lacked_by(function, arguments=()):
    """A NameError must not pass for the exception that a test expects."""
    function = inspect.unwrap(function) if LACKING else None
    names = [name for name in globals_in(getattr(function, "__code__", None)) if name not in function.__globals__]
    errors = [LACKING[name] for name in names if name in LACKING] + [each._error for each in arguments if type(each) is Missing]
    return errors[0] if errors else None


def globals_in(code):
    if not code:
        return []
    own = [each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"]
    return own + [name for each in code.co_consts if inspect.iscode(each) for name in globals_in(each)]


def cause_of(error):
    """For a name that a failed statement should have set, why that failed."""
    name = str(error).partition("'")[2].partition("'")[0] if type(error) is NameError else None
    return error if passed_through(error, STUDENT) else LACKING.get(name, error)
