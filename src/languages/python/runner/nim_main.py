"""Makes a case's calls, or runs its unit tests."""
import _ast
import builtins
import os
import sys

import nim_loader
from nim_job import JOB
from nim_report import flush, literal, mark, raised

CASE = int(sys.argv[2])
# Most cases compare nothing themselves, and start sooner without it.
if any(sign in code for code in JOB["cases"][CASE] for sign in ("==", "!=", " in ", "assert")):
    from nim_equality import guarded
else:
    guarded = lambda tree: tree


class Names:
    """The calls' variables. They are the module's own, but neither side's names may break the other's code."""

    def __init__(self, module):
        self.module = module
        self.functions = {name for name, value in vars(module).items() if callable(value)}
        self.own = {}
        self.code = ""

    def __getitem__(self, name):
        if name in self.own:
            return self.own[name]
        if name not in vars(self.module) and name == self.module.__name__ and not self.is_called(name):
            return self.module
        # A student's `sum = 0` must not break a call's `sum(...)`.
        if name not in self.functions and callable(getattr(builtins, name, None)):
            return getattr(builtins, name)
        return vars(self.module)[name]

    def is_called(self, name):
        """In search.py, `search(1)` means a function, even if the student has none of that name."""
        before = self.code.split(name + "(")[:-1]
        return any(not (text[-1:].isalnum() or text[-1:] in ("_", ".")) for text in before)

    def __setitem__(self, name, value):
        if name not in self.functions:
            vars(self.module)[name] = value
        if name in self.functions or hasattr(builtins, name):
            self.own[name] = value

    def __delitem__(self, name):
        del (self.own if name in self.own else vars(self.module))[name]


def call(code, names):
    names.code = code
    statements = guarded(compile(code + "\n", "<call>", "exec", _ast.PyCF_ONLY_AST, True)).body
    last = statements.pop() if statements and isinstance(statements[-1], _ast.Expr) else None
    exec(compile(_ast.Module(statements, []), "<call>", "exec", 0, True), vars(names.module), names)
    if last is None:
        return mark("done")
    value = eval(compile(_ast.Expression(last.value), "<call>", "eval", 0, True), vars(names.module), names)
    mark("returned", literal(value))


def make_calls():
    module = nim_loader.install(JOB["module"])
    try:
        nim_loader.Loader(module.__name__, module.__file__).exec_module(module)
    except BaseException as error:
        nim_loader.unreadable(error)
    nim_loader.reseed()
    names = Names(module)
    for index, code in enumerate(JOB["cases"][CASE]):
        if str(index) in nim_loader.SKIPPED:
            continue
        mark("begin", index)
        nim_loader.restore_streams()
        try:
            call(code, names)
        except BaseException as error:
            raised(error)


if "unittest" in JOB:
    import nim_unittest

    nim_unittest.run(JOB["unittest"])
else:
    make_calls()
flush()
# Threads that the student started would hold up an ordinary end. Only unclosed files need one.
if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
    os._exit(0)
