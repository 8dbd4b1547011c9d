"""A plugin for the pytest that a command starts. It has the tests guarded, and bears witness to their report. PYTEST_DONT_REWRITE

What it sees goes into the two files that judge/tampering.ts describes.
"""
import os
import re

import pytest
from _pytest.assertion import rewrite

import nim_equality
from nim_job import JOB
from nim_owners import FOLDER, name_of
from nim_witness import Witness, watch_pytest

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
    if "PYTEST_CURRENT_TEST" not in os.environ and not Copier.config:
        Copier.config = config
        config.pluginmanager.register(Copier())
        config.pluginmanager.register(Witness(config, FRAMEWORK, tell))


class Copier:
    config = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self):
        path = getattr(self.config.option, "xmlpath", None)
        self.report = os.path.abspath(path or "")
        # The workers of pytest-xdist are told the path too.
        self.writes_report = path and not hasattr(self.config, "workerinput") and re.match(JOB["report"], name_of(self.report) or "")
        if self.writes_report:
            write(JOB["copy"], "wb", b"")

    @pytest.hookimpl(hookwrapper=True)
    def pytest_sessionfinish(self):
        yield
        if self.writes_report and os.path.isfile(self.report):
            with OPEN(self.report, "rb") as file:
                write(JOB["copy"], "wb", file.read())


def tell(change):
    write(JOB["signs"], "ab", ("framework %s\n" % change).encode("utf-8", "replace"))


def write(name, mode, data):
    with OPEN(os.path.join(FOLDER, name), mode) as file:
        file.write(data)


FRAMEWORK = watch_pytest()
