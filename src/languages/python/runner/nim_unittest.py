"""Runs a teacher's unittest file, and reports each test as a call."""
import _ast
import os
import sys
import unittest

import nim_equality
import nim_imports
import nim_loader
from nim_framework import EXPECTS_FAILURE, Framework
from nim_owners import STUDENT, is_called_by_student, owner_of
from nim_report import literal, mark, message_of, raised


SKIPS_BY_STUDENT = []


class Missing:
    """Stands for a name that the test file imports and the student's module lacks, so that the other tests can run."""


def load(path):
    nim_imports.install()
    module = nim_loader.install(path)
    execute = nim_loader.Loader.exec_module

    def execute_and_fill(loader, student):
        execute(loader, student)
        vars(student).setdefault("__getattr__", stand_in)

    nim_loader.Loader.exec_module = execute_and_fill
    try:
        name, statements = nim_loader.parse(module.__file__)
        with nim_loader.Silence():
            exec(compile(_ast.Module(statements, []), name, "exec", 0, True), vars(module))
    except BaseException as error:
        nim_loader.unreadable(error)
    nim_loader.Loader.exec_module = execute
    for student in nim_loader.Loader.loaded:
        if vars(student).get("__getattr__") is stand_in:
            del student.__getattr__
    missing = [name for name, value in vars(module).items() if value is Missing]
    for name in missing:
        delattr(module, name)
    return module, missing


def guarding(parse):
    def parse_and_guard(path):
        name, statements = parse(path)
        return name, list(map(nim_equality.guarded, statements)) if nim_equality.has_tests(path) else statements

    return parse_and_guard


def stand_in(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return Missing


def flatten(suite):
    return [test for each in suite for test in (flatten(each) if isinstance(each, unittest.TestSuite) else [each])]


def names_in(code):
    return set(code.co_names).union(*(names_in(each) for each in code.co_consts if hasattr(each, "co_names")))


class Result(unittest.TestResult):
    def __init__(self, tests, missing, framework, seal):
        super().__init__()
        self.framework = framework
        self.seal = seal
        self.numbers = {id(test): number for number, test in enumerate(tests)}
        self.tests = tests
        self.may_fail = {id(test) for test in tests if is_marked(test, EXPECTS_FAILURE)}
        self.missing = missing
        self.begun = set()
        self.problem = None
        self.has_passed = False

    def startTest(self, test):
        super().startTest(test)
        self.begun.add(id(test))
        self.has_passed = False
        SKIPS_BY_STUDENT.clear()
        mark("begin", self.numbers[id(test)])
        nim_loader.reseed()
        if sys.stdin.closed:
            nim_loader.restore_streams()
        # A NameError must not pass for the exception that a test expects.
        code = getattr(getattr(test, getattr(test, "_testMethodName", ""), None), "__code__", None)
        lacking = [name for name in self.missing if code and name in names_in(code)]
        self.problem = (NameError("name %r is not defined" % lacking[0]), None) if lacking else None

    def stopTest(self, test):
        super().stopTest(test)
        look(self.framework, self, test)
        if type(self) is not Result or is_called_by_student() and STUDENT not in map(owner_of, type(test).__mro__):
            mark("changed", literal("the result object"))
        # To hear of no failure is not enough, as it may have been sent elsewhere.
        problem = self.problem or (None if self.has_passed else (AssertionError("The test did not say that it passed."), None))
        raised(*problem) if problem else mark("done", "%s %d" % (self.seal, self.numbers[id(test)]))

    def addSuccess(self, test):
        self.has_passed = True

    def addExpectedFailure(self, test, details):
        self.has_passed = id(test) in self.may_fail

    def addError(self, test, details):
        if id(test) in self.numbers:
            self.problem = self.problem or (details[1], None)
            return
        # Setting up a class or the module failed, and its tests will not be started.
        for each in self.tests:
            if id(each) not in self.begun and is_within(each, str(test)):
                mark("begin", self.numbers[id(each)])
                raised(details[1])

    addFailure = addError

    def addSubTest(self, test, subtest, details):
        if details:
            self.problem = self.problem or (details[1], "%s %s" % (message_of(details[1]), subtest._subDescription()))

    def addSkip(self, test, reason):
        # The teacher may leave out one subtest, and then no success is announced. A student may not.
        if id(test) not in self.numbers and hasattr(test, "_subDescription") and not SKIPS_BY_STUDENT:
            self.has_passed = True
        else:
            self.problem = self.problem or (unittest.SkipTest(reason), None)

    def addUnexpectedSuccess(self, test):
        self.problem = self.problem or (AssertionError("This was expected to fail."), None)


def note_skip(skip, *reason):
    if is_called_by_student():
        SKIPS_BY_STUDENT.append(skip)


def is_within(test, description):
    return description.startswith("setUpModule") or description.startswith("setUpClass") and description.endswith(".%s)" % type(test).__qualname__)


def look(framework, *objects):
    change = framework.change(*objects)
    if change:
        mark("changed", literal(change))


def run(path):
    # The file may end in an unguarded call of it.
    unittest.main = lambda *args, **keywords: None
    nim_loader.parse = guarding(nim_loader.parse)
    unittest.SkipTest.__init__ = note_skip
    seal = os.urandom(8).hex()
    mark("seal", seal)
    framework = Framework("unittest")
    module, missing = load(path)
    look(framework)
    # `import *` may have brought it, and it would choose the tests.
    if owner_of(vars(module).get("load_tests")) == STUDENT:
        del module.load_tests
    found = flatten(unittest.defaultTestLoader.loadTestsFromModule(module))
    tests = [test for test in found if not is_marked(test, "__unittest_skip__")]
    for test in tests:
        framework.watch_tests(type(test))
    mark("tests", literal([test.id().replace(module.__name__ + ".", "", 1) for test in tests]))
    wanted = [test for number, test in enumerate(tests) if str(number) not in nim_loader.SKIPPED]
    unittest.TestSuite(wanted).run(Result(tests, missing, framework, seal))


def is_marked(test, flag):
    method = getattr(test, getattr(test, "_testMethodName", ""), None)
    return any(getattr(each, flag, False) for each in (type(test), method))
