"""Runs doctest examples as doctest does, and reports what each showed. It is never told what they should show."""
import __future__
import _ast
import builtins
import sys
import traceback
from io import StringIO

import nim_loader
from nim_report import mark, raised


class Output(StringIO):
    echoed = ""

    def write(self, text):
        return len(text) if nim_loader.Silence.depth else super().write(text)

    def close(self):
        pass

    def echo(self, value):
        start = self.tell()
        sys.__displayhook__(value)
        self.echoed = self.getvalue()[start:]

    def take(self):
        taken = self.getvalue(), self.echoed
        self.seek(0)
        self.truncate()
        self.echoed = ""
        return taken


def run(module, codes, job, guarded):
    shared = globals_of(module, codes, job)
    features = (getattr(__future__, name) for name in __future__.all_feature_names if shared.get(name) is getattr(__future__, name))
    flags = sum(each.compiler_flag for each in features)
    output = nim_loader.REAL["stdout"] = Output()
    for start, end in zip(job["starts"], job["starts"][1:] + [len(codes)]):
        names = dict(shared)
        nim_loader.restore_streams()
        nim_loader.reseed()
        sys.displayhook = output.echo
        for index in range(start, end):
            if str(index) not in nim_loader.SKIPPED:
                mark("begin", index)
                run_example(codes[index], names, flags, guarded, output)
            elif not job["isText"]:
                # The docstring has failed, and its next example may well be another endless loop.
                break
        builtins._ = None


def globals_of(module, codes, job):
    text = "\n".join(codes)
    # A student's `sum = 0` must not break an example's `sum(...)`, nor their `for _ in` its `_`.
    is_in_the_way = lambda name: name == "_" or (hasattr(builtins, name) and nim_loader.is_called(name, text))
    theirs = {name: value for name, value in vars(module).items() if callable(value) or not is_in_the_way(name)}
    names = {} if nim_loader.is_called(module.__name__, text) else {module.__name__: module}
    names.update(theirs)
    with nim_loader.Silence():
        nim_loader.run_statements(job["setUp"], names)
    if not job["isTestFile"]:
        names.update(theirs)
    if job["isText"]:
        names["__name__"] = "__main__"
    return names


def run_example(code, names, flags, guarded, output):
    try:
        tree = guarded(compile(code + "\n", "<call>", "single", flags | _ast.PyCF_ONLY_AST, True))
        exec(compile(tree, "<call>", "single", flags, True), names)
    except BaseException as error:
        mark("shown", ascii([*output.take(), last_lines(error)]))
        raised(error)
        if isinstance(error, SystemExit) and getattr(sys.stdin, "closed", False):
            nim_loader.restore_streams()
    else:
        mark("shown", ascii([*output.take(), ""]))
        mark("done")


def last_lines(error):
    """Of a traceback: all that follows the places, of which a SyntaxError has one more."""
    lines = traceback.format_exception_only(type(error), error)
    while isinstance(error, SyntaxError) and lines[0].startswith(" "):
        del lines[0]
    return "".join(lines)
