"""Runs the student's tests on this case's leap.py. Exit status 0: they pass. 1: some fail. 2: there are none to run."""

import os
import sys
import types
import unittest

# Once it is loaded, there is no source for a test to read.
leap = sys.modules["leap"] = types.ModuleType("leap")
with open("leap.py") as source:
    exec(compile(source.read(), "leap.py", "exec"), vars(leap))
os.remove("leap.py")

result = unittest.main("test_leap", exit=False).result
sys.exit(2 if result.testsRun == 0 else 0 if result.wasSuccessful() else 1)
