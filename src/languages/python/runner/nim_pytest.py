"""Runs a teacher's pytest file. pytest collects the tests and sets up their fixtures, and we load the files and report."""
import inspect
import io
import os
import re
import sys
import unittest
from importlib.machinery import PathFinder, SourceFileLoader

import nim_loader
import nim_suite
from nim_framework import EXPECTS_FAILURE
from nim_job import JOB
from nim_owners import FOLDER, STUDENT, TEACHER, owner_of, owner_of_file
from nim_report import literal, mark, message_of
from nim_tests import Reporter, is_marked, prepare, reason_to_skip

REPORTER = Reporter()
try:
    import pytest
except ImportError:
    REPORTER.cannot_run("This case needs pytest, and %s does not have it. Install it with: %s -m pip install pytest" % (sys.executable, sys.executable))
if int(pytest.__version__.partition(".")[0]) < 6:
    REPORTER.cannot_run("This case needs pytest 6 or later. Install it with: %s -m pip install --upgrade pytest" % sys.executable)
from _pytest.assertion.rewrite import rewrite_asserts

from nim_witness import Witness, watch_pytest

OURS = os.path.join(FOLDER, ".nim")
# They come last, and so overrule the teacher's settings. Our marks need the real output, and our loader does the rewriting.
OPTIONS = ["--capture=no", "--assert=plain", "--import-mode=prepend", "--tb=no", "--color=no", "-p", "no:faulthandler", "-p", "no:randomly"]


class Loader(SourceFileLoader):
    def exec_module(self, module):
        nim_suite.load(module, lambda tree: rewrite_asserts(tree, self.get_data(self.path), self.path))


class Finder:
    """For the teacher's files that pytest itself imports."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if name.rpartition(".")[2] not in ("conftest", os.path.basename(JOB["file"])[: -len(".py")]):
            return None
        spec = PathFinder.find_spec(name, path)
        if not spec or not spec.origin or owner_of_file(spec.origin) != TEACHER:
            return None
        spec.loader = Loader(name, spec.origin)
        return spec


class Runner:
    def __init__(self):
        self.framework = self.item = self.expectation = self.error = None
        self.streams = sys.stdout, sys.stderr
        self.has_begun = self.has_passed = self.is_optional = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self):
        # The installed plugins have made their changes by now, and no file of the folder has run.
        self.framework = watch_pytest()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config):
        # pytest-xdist would run the tests in other processes.
        config.option.numprocesses = 0
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config):
        config.pluginmanager.register(Witness(config, self.framework, REPORTER.changed))
        # pytest's own report goes wherever this leads now.
        sys.stdout = io.StringIO()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self):
        sys.stdout, sys.stderr = self.streams

    def pytest_collectreport(self, report):
        if report.failed:
            mark("unreadable", literal("\n".join(str(report.longrepr).splitlines()[-8:])))
            os._exit(0)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        self.has_begun = True
        # `import *` brings a student's own tests too.
        items = [item for item in session.items if owner_of(inspect.unwrap(function_of(item))) != STUDENT]
        numbers = REPORTER.found([item.nodeid.partition("::")[2] for item in items])
        # Before any test runs, as a student's code could add the mark.
        expectations = [expectation_of(item) for item in items]
        for number, following in zip(numbers, [items[each] for each in numbers[1:]] + [None]):
            self.run(number, items[number], following, expectations[number])
        return True

    def run(self, number, item, following, expectation):
        self.has_passed = self.is_optional = False
        self.item, self.expectation = item, expectation
        REPORTER.begin(number, function_of(item), getattr(getattr(item, "callspec", None), "params", {}).values())
        try:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        except BaseException:
            # As after pytest.exit(), the fixtures are in no state to go on. The next start goes on without this test.
            os._exit(1)
        REPORTER.end(self.has_passed, self.is_optional)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, call):
        yield
        self.error = call.excinfo and call.excinfo.value

    def pytest_runtest_logreport(self, report):
        error, self.error = self.error, None
        is_subtest = hasattr(report, "context")
        is_students = error is not None and nim_suite.passed_through(error, STUDENT)
        is_pytests = not is_students and not (error is not None and nim_suite.passed_through(error, TEACHER))
        # To call pytest.xfail() is to skip.
        was_expected = hasattr(report, "wasxfail") and (is_pytests or not isinstance(error, pytest.xfail.Exception))
        # A test that may fail or pass decides nothing.
        self.is_optional = self.is_optional or was_expected and self.expectation == "either"
        if report.passed or was_expected and self.expectation == "failure" or is_subtest and report.skipped and not is_students:
            self.has_passed = self.has_passed or report.when == "call" and not is_subtest
        elif report.skipped and not was_expected:
            is_by_mark = report.when == "setup" and is_pytests
            self.is_optional = is_by_mark or reason_to_skip(getattr(self.item, "cls", None), function_of(self.item)) is not None
            REPORTER.fail(unittest.SkipTest(message_of(error) if error else ""))
        elif error is None:
            REPORTER.fail(AssertionError(str(report.longrepr).replace("[XPASS(strict)]", "This was expected to fail.")))
        elif isinstance(error, pytest.FixtureLookupError):
            REPORTER.fail(LookupError("There is no fixture %r. The case's files must have the conftest.py or plugin that defines it." % error.argname))
        elif isinstance(error, (AssertionError, pytest.fail.Exception)):
            REPORTER.fail(AssertionError().with_traceback(error.__traceback__), in_plain_words(message_of(error)))
        else:
            REPORTER.fail(error)


def function_of(item):
    return getattr(item, "function", None)


def expectation_of(item):
    """`failure` if it must fail, or may fail in only one way; `either` if it may do as it likes."""
    if is_marked(getattr(item, "cls", None), function_of(item), EXPECTS_FAILURE) and nim_suite.is_said("expectedFailure"):
        return "failure"
    marker = item.get_closest_marker("xfail")
    if marker and nim_suite.is_said("xfail"):
        return "failure" if marker.kwargs.get("strict", item.config.getini("xfail_strict")) or marker.kwargs.get("raises") else "either"


def in_plain_words(text):
    """pytest explains `assert lab.f(1) == 2` in terms of objects and their addresses."""
    text = re.sub(r"<(?:function|bound method) (?:\S*>\.)?([\w.]+) (?:at 0x\w+|of <[^<>]*>)>", r"\1", text)
    text = re.sub(r" at 0x\w+>", ">", text)
    lines = [line for line in text.splitlines() if not re.match(r"\s*(?:Use -v|Omitting \d|comparison failed|\+\s+(?:where|and)\s+[\w.]*?(\w+) = .*\b\1$|$)", line)]
    text = "\n".join(lines)
    nothing_raised = re.match(r"DID NOT RAISE (?:<class ')?([\w.]+)(?:'>)?$", text)
    if nothing_raised:
        return "It should have raised %s, but raised nothing." % nothing_raised.group(1)
    call = re.search(r"^ \+  where (.+?) = ([\w.]+\(.*\))$", text, re.M)
    claim = lines[0] if lines else ""
    for before, after in (("assert %s == " % call.group(1), ""), ("assert ", " == %s" % call.group(1))) if call else ():
        if claim.startswith(before) and claim.endswith(after) and "approx(" not in call.group(2):
            expected = claim[len(before) : len(claim) - len(after)]
            details = [line for line in lines[1:] if line != call.group(0)]
            return "\n".join(["%s should be %s, but is %s." % (call.group(2), expected, call.group(1))] + details)
    return text


def run(path, modules_before):
    del sys.modules[prepare(path, modules_before, REPORTER).__name__]
    sys.meta_path.insert(0, Finder)
    start = pytest.main
    # A file may end in an unguarded call of it.
    pytest.main = lambda *args, **keywords: 0 if nim_loader.Silence.depth else start(*args, **keywords)
    places = ["--rootdir", FOLDER, "--confcutdir", FOLDER, "--basetemp", os.path.join(OURS, "tmp"), "-o", "cache_dir=" + os.path.join(OURS, "cache")]
    runner = Runner()
    complaints = sys.stderr = io.StringIO()
    status = start([path, "-c", JOB["settings"], *places, *OPTIONS], [runner])
    if not runner.has_begun:
        reason = "pytest did not start (status %d): %s" % (status, " ".join(complaints.getvalue().split()[-60:]))
        if any(owner_of_file(each.__file__) == STUDENT for each in nim_loader.Loader.loaded):
            return mark("unreadable", literal(reason))
        REPORTER.cannot_run(reason + " Correct its settings, or install the plugin that they need.")
