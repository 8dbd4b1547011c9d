"""A plugin that sees whether pytest still is as it was before a student's code ran. PYTEST_DONT_REWRITE"""
import os
import unittest

import pytest

import nim_equality
from nim_framework import Framework
from nim_owners import STUDENT, TEACHER, function_in, owner_of

# A conftest.py of the student's is there only if the spec asks for it. It may then do all but decide outcomes.
DECIDING_HOOKS = ("pytest_pyfunc_call", "pytest_runtestloop", "pytest_runtest_protocol", "pytest_runtest_call", "pytest_runtest_makereport")
# To look takes as long as a short test, so in a long suite it is done only now and then. A change that lasts is still seen.
ALWAYS_LOOKED_AFTER = 100


def watch_pytest():
    return Framework("pytest", "_pytest", "pluggy", unittest.__name__)


class Witness:
    def __init__(self, config, framework, tell):
        self.config, self.framework, self.tell = config, framework, tell
        self.has_spoken = False
        self.tests_run = 0

    def pytest_collection_finish(self, session):
        for item in session.items:
            for owner in (getattr(item, "module", None), getattr(item, "cls", None)):
                if owner and nim_equality.has_tests(str(item.fspath)):
                    self.framework.watch_tests(owner)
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
        self.look(*self.config.pluginmanager.get_plugins())

    def look(self, *objects):
        change = not self.has_spoken and (self.framework.change(*objects) or next(self.students_hooks(), None))
        if change:
            self.say(change)

    def say(self, change):
        self.has_spoken = True
        self.tell(change)

    def students_hooks(self):
        for name, caller in list(vars(self.config.pluginmanager.hook).items()):
            for hook in caller.get_hookimpls() if name.startswith("pytest_") else ():
                function = function_in(hook.function)
                is_in_conftest = function and os.path.basename(function.__code__.co_filename) == "conftest.py"
                if owner_of(hook.function) == STUDENT and (name in DECIDING_HOOKS or not is_in_conftest):
                    yield name
