"""Puts the guards into each Python that a command of the teacher's starts to run tests."""
import _ast
import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader

import nim_equality
import nim_imports
from nim_owners import GIVEN

# A test may run other tests, such as the student's. Their outcome is that test's business.
IS_NESTED = "PYTEST_CURRENT_TEST" in os.environ
STEMS = {name.rpartition("/")[2][: -len(".py")] for name in GIVEN}


class Loader(SourceFileLoader):
    def get_code(self, name):
        tree = compile(self.get_data(self.path), self.path, "exec", _ast.PyCF_ONLY_AST, True)
        return compile(nim_equality.guarded(tree), self.path, "exec", 0, True)


class Finder:
    """For the teacher's modules that pytest does not compile itself."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        # Only a process that has come this far is sure to find the plugin, and pytest stops at one that it cannot.
        if name == "_pytest":
            os.environ["PYTEST_PLUGINS"] = ",".join(filter(None, ["nim_junit", os.environ.get("PYTEST_PLUGINS")]))
        spec = PathFinder.find_spec(name, path) if name.rpartition(".")[2] in STEMS else None
        if not spec or not isinstance(spec.loader, SourceFileLoader) or not nim_equality.has_tests(spec.origin):
            return None
        spec.loader = Loader(name, spec.origin)
        return spec


if not IS_NESTED:
    nim_imports.install()
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Finder)
