"""Runs a teacher's unittest file."""
import unittest

import nim_suite
from nim_framework import EXPECTS_FAILURE, Framework
from nim_owners import STUDENT, is_called_by_student, owner_of
from nim_report import message_of
from nim_tests import Reporter, is_marked, prepare, reason_to_skip

SKIPS_BY_STUDENT = []


class Result(unittest.TestResult):
    def __init__(self, tests, framework, reporter):
        """`tests` are by their numbers."""
        super().__init__()
        self.framework = framework
        self.reporter = reporter
        self.numbers = {id(test): number for number, test in tests.items()}
        self.waiting = dict(tests)
        self.may_fail = {id(test) for test in tests.values() if is_marked(type(test), method_of(test), EXPECTS_FAILURE)}
        self.has_passed = False

    def startTest(self, test):
        super().startTest(test)
        self.waiting.pop(self.numbers[id(test)], None)
        self.has_passed = False
        SKIPS_BY_STUDENT.clear()
        self.reporter.begin(self.numbers[id(test)], method_of(test))

    def stopTest(self, test):
        super().stopTest(test)
        self.reporter.changed(self.framework.change(self, test))
        if type(self) is not Result or is_called_by_student() and STUDENT not in map(owner_of, type(test).__mro__):
            self.reporter.changed("the result object")
        self.reporter.end(self.has_passed)

    def addSuccess(self, test):
        self.has_passed = True

    def addExpectedFailure(self, test, details):
        self.has_passed = id(test) in self.may_fail

    def addError(self, test, details):
        if id(test) in self.numbers:
            return self.reporter.fail(details[1])
        # Setting up a class or the module failed, and its tests will not be started.
        for number, each in self.waiting.items():
            if is_within(each, str(test)):
                self.reporter.begin(number, method_of(each))
                self.reporter.fail(details[1])
                self.reporter.end(False)

    addFailure = addError

    def addSubTest(self, test, subtest, details):
        if details:
            self.reporter.fail(details[1], "%s %s" % (message_of(details[1]), subtest._subDescription()))

    def addSkip(self, test, reason):
        # The teacher may leave out one subtest, and then no success is announced. A student may not.
        if id(test) in self.numbers or not hasattr(test, "_subDescription"):
            self.addError(test, (None, unittest.SkipTest(reason)))
        elif SKIPS_BY_STUDENT:
            self.reporter.fail(unittest.SkipTest(reason))
        else:
            self.has_passed = True

    def addUnexpectedSuccess(self, test):
        self.reporter.fail(AssertionError("This was expected to fail."))


def note_skip(skip, *reason):
    if is_called_by_student():
        SKIPS_BY_STUDENT.append(skip)


def method_of(test):
    return getattr(test, getattr(test, "_testMethodName", ""), None)


def is_within(test, description):
    return description.startswith("setUpModule") or description.startswith("setUpClass") and description.endswith(".%s)" % type(test).__qualname__)


def flatten(suite):
    return [test for each in suite for test in (flatten(each) if isinstance(each, unittest.TestSuite) else [each])]


def run(path, modules_before):
    reporter = Reporter()
    unittest.SkipTest.__init__ = note_skip
    module = prepare(path, modules_before, reporter)
    framework = Framework("unittest")
    nim_suite.load(module)
    reporter.changed(framework.change())
    # The file may have one of its own, and a later `import *` another.
    if owner_of(vars(module).get("load_tests")) == STUDENT:
        del module.load_tests
    found = flatten(unittest.defaultTestLoader.loadTestsFromModule(module))
    tests = {}
    for number in reporter.found([test.id().replace(module.__name__ + ".", "", 1) for test in found]):
        test = found[number]
        framework.watch_tests(type(test))
        reason = reason_to_skip(type(test), method_of(test))
        if reason is None:
            tests[number] = test
        else:
            reporter.skip(number, reason)
    unittest.TestSuite(tests.values()).run(Result(tests, framework, reporter))
