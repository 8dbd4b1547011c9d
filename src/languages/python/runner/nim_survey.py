"""Prints, as JSON, what Gradescope's decorators say of each test in a file. It runs no test, and has no student's code.

Its arguments are the framework and the file, and then all the teacher's files, which are in the current folder.
"""
import ast
import inspect
import json
import os
import sys
import unittest
from importlib.machinery import ModuleSpec
from unittest.mock import MagicMock

import nim_gradescope

FRAMEWORK, FILE, *GIVEN = sys.argv[1:]
FOLDER = os.getcwd()
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Anything(MagicMock):
    """For what is in a student's module, or in a library that this Python lacks. As a decorator it changes nothing."""

    def __call__(self, *arguments, **keywords):
        is_decorating = len(arguments) == 1 and (inspect.isfunction(arguments[0]) or inspect.isclass(arguments[0]))
        return arguments[0] if is_decorating else Anything()


class Absent:
    """Finds and loads whatever the teacher's files import and nothing else finds."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        frame = sys._getframe(1)
        while "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        return ModuleSpec(name, Absent, is_package=True) if frame.f_code.co_filename.startswith(FOLDER) else None

    @staticmethod
    def create_module(spec):
        return None

    @staticmethod
    def exec_module(module):
        vars(module).update(__all__=[], __getattr__=lambda name: Anything())


def run(statements, namespace, may_lack_names):
    while True:
        try:
            return exec(compile(ast.Module(statements, []), namespace["__file__"], "exec"), namespace)
        except NameError as error:
            name = str(error).partition("'")[2].partition("'")[0]
            if not may_lack_names or not name or name in namespace:
                raise
            namespace[name] = Anything()


def load():
    path = os.path.join(FOLDER, FILE)
    module = type(sys)(os.path.basename(FILE)[: -len(".py")])
    sys.modules[module.__name__] = module
    module.__file__ = path
    with open(path, "rb") as file:
        statements = ast.parse(file.read(), FILE).body
    futures = [each for each in statements if getattr(each, "module", None) == "__future__"]
    may_lack_names = any(isinstance(node, ast.alias) and node.name == "*" for each in statements for node in ast.walk(each))
    for statement in statements:
        try:
            run(futures + [statement], vars(module), may_lack_names)
        except BaseException as error:
            # What only makes a value may well need the student's code. What makes tests must not be passed over.
            if any(isinstance(node, DEFINITIONS) or getattr(node, "id", "") == "setattr" for node in ast.walk(statement)):
                raise SyntaxError("%s: %s" % (type(error).__name__, error), (FILE, statement.lineno, 0, ""))
            may_lack_names = True
    return module


def tests_in(suite):
    for each in suite:
        if isinstance(each, unittest.TestSuite):
            yield from tests_in(each)
        else:
            yield each.id().partition(".")[2], type(each), getattr(each, each._testMethodName)


def pytests_in(owner, prefix=""):
    for name in dir(owner):
        value = getattr(owner, name)
        if name.startswith("test") and inspect.isfunction(value):
            yield prefix + name, owner, value
        elif inspect.isclass(value) and (name.startswith("Test") or issubclass(value, unittest.TestCase)):
            yield from pytests_in(value, prefix + name + "::")


def is_skipped(each):
    return getattr(each, "__unittest_skip__", False) or any(mark.name == "skip" for mark in getattr(each, "__dict__", {}).get("pytestmark", []))


def facts_of(name, owner, test):
    said = lambda key: getattr(test, "__%s__" % key, None)
    weight = said("weight")
    if weight is not None and (isinstance(weight, MagicMock) or nim_gradescope.as_number(weight) is None or weight < 0):
        raise SyntaxError("The weight of %s is not a number that is 0 or more" % name, (FILE, inspect.unwrap(test).__code__.co_firstlineno, 0, ""))
    facts = {
        "name": name,
        "weight": weight and float(weight),
        "isRanking": said("leaderboard_column") and True,
        "isSkipped": is_skipped(owner) or is_skipped(test) or None,
        "title": (test.__doc__ or "").strip().partition("\n")[0].strip() or None,
        "visibility": said("visibility") and str(said("visibility")),
        "number": said("number"),
        "tags": said("tags") and list(map(str, said("tags"))),
    }
    return {key: value for key, value in facts.items() if value is not None}


def survey():
    sys.argv[:] = [FILE]
    sys.path[:1] = [os.path.dirname(os.path.join(FOLDER, FILE)), FOLDER]
    sys.meta_path.append(Absent)
    nim_gradescope.install(FOLDER, GIVEN)
    # A condition may be about the student's files, which are not here.
    unittest.skipIf = unittest.skipUnless = lambda *_, **__: lambda test: test
    unittest.main = lambda *_, **__: None
    try:
        module = load()
        tests = pytests_in(module) if FRAMEWORK == "pytest" else tests_in(unittest.defaultTestLoader.loadTestsFromModule(module))
        return {"tests": [facts_of(*each) for each in tests]}
    except SyntaxError as error:
        return {"mistake": "%s:%s: %s" % (FILE, error.lineno or 1, error.msg)}


output = os.fdopen(os.dup(1), "w")
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
json.dump(survey(), output)
output.flush()
os._exit(0)
