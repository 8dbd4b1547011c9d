"""A plugin that has pytest's tests guarded, and bears witness to their report. PYTEST_DONT_REWRITE

What it sees goes into the two files that judge/tampering.ts describes.
"""
import os
import re
import unittest

import pytest
from _pytest.assertion import rewrite

import nim_equality
from nim_framework import Framework
from nim_job import JOB
from nim_owners import FOLDER, STUDENT, TEACHER, function_in, name_of, owner_of

# A conftest.py of the student's is there only if the spec asks for it. It may then do all but decide outcomes.
DECIDING_HOOKS = ("pytest_pyfunc_call", "pytest_runtestloop", "pytest_runtest_protocol", "pytest_runtest_call", "pytest_runtest_makereport")
# To look takes as long as a short test, so in a long suite it is done only now and then. A change that lasts is still seen.
ALWAYS_LOOKED_AFTER = 100
OPEN = open

os.environ["PYTEST_PLUGINS"] = ",".join(each for each in os.environ.get("PYTEST_PLUGINS", "").split(",") if each != __name__)
if not os.environ["PYTEST_PLUGINS"]:
    del os.environ["PYTEST_PLUGINS"]


def guarding(rewrite_asserts):
    # After pytest's own changes, so that its messages stay as they are.
    def rewrite_and_guard(tree, source, module_path=None, *rest, **keywords):
        rewrite_asserts(tree, source, module_path, *rest, **keywords)
        if nim_equality.has_tests(str(module_path)):
            nim_equality.guarded(tree)

    return rewrite_and_guard


rewrite.rewrite_asserts = guarding(rewrite.rewrite_asserts)


def pytest_configure(config):
    # A test may call pytest.main().
    if "PYTEST_CURRENT_TEST" not in os.environ and not Witness.config:
        Witness.config = config
        config.pluginmanager.register(Witness())


class Witness:
    config = None
    has_spoken = False
    tests_run = 0

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self):
        path = getattr(self.config.option, "xmlpath", None)
        self.report = os.path.abspath(path or "")
        # The workers of pytest-xdist are told the path too.
        self.writes_report = path and not hasattr(self.config, "workerinput") and re.match(JOB["report"], name_of(self.report) or "")
        if self.writes_report:
            write(JOB["copy"], "wb", b"")

    def pytest_collection_finish(self, session):
        for item in session.items:
            for owner in (getattr(item, "module", None), getattr(item, "cls", None)):
                if owner and nim_equality.has_tests(str(item.fspath)):
                    FRAMEWORK.watch_tests(owner)
        self.look(*session.items, *self.config.pluginmanager.get_plugins())

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item):
        yield
        self.tests_run += 1
        if self.tests_run <= ALWAYS_LOOKED_AFTER or self.tests_run % 20 == 0:
            self.look(item, getattr(item, "instance", None))
        written = getattr(getattr(item, "cls", None) or getattr(item, "module", None), getattr(item, "originalname", None) or "", None)
        if owner_of(written) == TEACHER and owner_of(vars(item).get("_obj")) == STUDENT:
            self.say(item.originalname)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_sessionfinish(self):
        yield
        if self.writes_report and os.path.isfile(self.report):
            with OPEN(self.report, "rb") as file:
                write(JOB["copy"], "wb", file.read())
        self.look(*self.config.pluginmanager.get_plugins())

    def look(self, *objects):
        change = not self.has_spoken and (FRAMEWORK.change(*objects) or next(self.students_hooks(), None))
        if change:
            self.say(change)

    def say(self, change):
        self.has_spoken = True
        write(JOB["signs"], "ab", ("framework %s\n" % change).encode("utf-8", "replace"))

    def students_hooks(self):
        for name, caller in list(vars(self.config.pluginmanager.hook).items()):
            for hook in caller.get_hookimpls() if name.startswith("pytest_") else ():
                function = function_in(hook.function)
                is_in_conftest = function and os.path.basename(function.__code__.co_filename) == "conftest.py"
                if owner_of(hook.function) == STUDENT and (name in DECIDING_HOOKS or not is_in_conftest):
                    yield name


def write(name, mode, data):
    with OPEN(os.path.join(FOLDER, name), mode) as file:
        file.write(data)


FRAMEWORK = Framework("pytest", "_pytest", "pluggy", unittest.__name__)
