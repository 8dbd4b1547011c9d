"""What the runners of unittest and pytest share. Each test is reported as a call."""
import json
import os
import sys
import unittest

import nim_gradescope
import nim_imports
import nim_loader
import nim_suite
from nim_job import JOB
from nim_owners import FOLDER
from nim_report import literal, mark, raised
from nim_suite import Missing


class Reporter:
    def __init__(self):
        self.seal = os.urandom(8).hex()
        self.number = self.function = self.lacking = self.problem = None
        self.takes_scores = any(map(nim_suite.is_said, ("partial_credit", "__score__", "leaderboard")))
        mark("seal", self.seal)

    def cannot_run(self, reason):
        """The fault is not the student's."""
        mark("cannot", "%s %s" % (self.seal, json.dumps(reason)))
        os._exit(0)

    def changed(self, what):
        if what:
            mark("changed", literal(what))

    def found(self, names):
        """Gives the numbers of those to run."""
        nim_suite.settle()
        mark("tests", literal(names))
        return [number for number in range(len(names)) if str(number) not in nim_loader.SKIPPED]

    def begin(self, number, function, arguments=()):
        self.number, self.function, self.problem, Missing.met = number, function, None, None
        mark("begin", number)
        nim_loader.reseed()
        if sys.stdin.closed:
            nim_loader.restore_streams()
        self.lacking = nim_suite.lacked_by(function, arguments)

    def fail(self, error, message=None):
        self.problem = self.problem or (error, message)

    def end(self, has_passed, is_optional=False):
        """An optional test counts only where the spec names it."""
        about = dict(nim_gradescope.set_by(self.function) if self.takes_scores else {}, optional=is_optional)
        mark("about", "%s %s" % (self.seal, json.dumps(about)))
        # To hear of no failure is not enough, as it may have been sent elsewhere.
        if not has_passed:
            self.fail(AssertionError("The test did not say that it passed."))
        error, message = self.problem or (None, None)
        cause = self.lacking or Missing.met or (self.problem and nim_suite.cause_of(error))
        instead = getattr(self.function, "__hide_errors__", None)
        if cause is None:
            mark("done", "%s %d" % (self.seal, self.number))
        elif instead and not isinstance(cause, unittest.SkipTest):
            raised(AssertionError(instead))
        else:
            raised(cause, message if cause is error else None)

    def skip(self, number, reason):
        """For one that the teacher has marked so."""
        self.begin(number, None)
        self.fail(unittest.SkipTest(reason))
        self.end(False, is_optional=True)


def prepare(path, modules_before, reporter):
    """Call it once the framework is imported. Gives an empty module for the file of tests."""
    # The file may end in an unguarded call of it.
    unittest.main = lambda *args, **keywords: None
    nim_gradescope.install(FOLDER, JOB["given"])
    nim_suite.install(reporter)
    nim_imports.install()
    # A student who is asked for a queue.py must not lose it to the one that the framework happens to use.
    for name in set(sys.modules) - modules_before:
        if name + ".py" in JOB["required"]:
            del sys.modules[name]
    return nim_loader.install(path)


def is_marked(owner, function, flag):
    return any(getattr(each, flag, False) for each in (owner, function))


def reason_to_skip(owner, function):
    """None unless it has one of unittest's decorators for that."""
    if is_marked(owner, function, "__unittest_skip__"):
        return getattr(owner, "__unittest_skip_why__", "") or getattr(function, "__unittest_skip_why__", "")
