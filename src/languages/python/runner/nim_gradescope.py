"""Stands in for the package gradescope-utils, whose decorators leave these attributes on a test."""
import functools
import math
import os
import sys

PACKAGE = "gradescope_utils.autograder_utils"
SUBMISSION = "/autograder/submission"


def setting(name, value):
    def decorate(test):
        setattr(test, "__%s__" % name, value)
        return test

    return decorate


def offering(keyword, name, decorate):
    """The test is given a function under `keyword`, with which it sets the attribute `name`."""

    def wrap(test):
        @functools.wraps(decorate(test))
        def wrapper(*arguments, **keywords):
            keywords[keyword] = lambda value: setattr(wrapper, "__%s__" % name, value)
            return test(*arguments, **keywords)

        return wrapper

    return wrap


DECORATORS = {
    "weight": lambda val: setting("weight", val),
    "number": lambda val: setting("number", str(val)),
    "visibility": lambda val: setting("visibility", val),
    "hide_errors": lambda val="Test failed": setting("hide_errors", val),
    "tags": lambda *words: setting("tags", words),
    "partial_credit": lambda weight: offering("set_score", "score", setting("weight", weight)),
    "leaderboard": lambda column_name, sort_order="desc": offering(
        "set_leaderboard_value",
        "leaderboard_value",
        lambda test: setting("leaderboard_column", column_name)(setting("leaderboard_sort_order", sort_order)(test)),
    ),
}


class JSONTestRunner:
    """We run the tests ourselves."""

    def __init__(self, *_, **__):
        pass

    def run(self, _):
        pass


def install(folder, given):
    """A copy among the teacher's `given` files may have more in it, and is used for all but finding the submission."""

    def check_submitted_files(paths, base=SUBMISSION):
        here = [os.path.join(base, path).replace(SUBMISSION, folder, 1) for path in paths]
        return [path for path, whole in zip(paths, here) if not os.path.isfile(whole)]

    contents = {
        "gradescope_utils": {"__path__": [os.path.join(folder, "gradescope_utils")]},
        PACKAGE: {"__path__": [os.path.join(folder, *PACKAGE.split("."))]},
        PACKAGE + ".files": {"check_submitted_files": check_submitted_files, "SUBMISSION_BASE": folder},
        PACKAGE + ".json_test_runner": {"JSONTestRunner": JSONTestRunner, "JSONTestResult": JSONTestRunner},
        PACKAGE + ".decorators": DECORATORS,
    }
    if PACKAGE.replace(".", "/") + "/decorators.py" in given:
        del contents[PACKAGE + ".decorators"]
    for name, content in contents.items():
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(content)
        parent, _, own = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], own, module)


def set_by(test):
    """What a test that has just run says of itself."""
    own = getattr(test, "__dict__", {})
    score, column = own.pop("__score__", None), own.get("__leaderboard_column__")
    if column:
        value = own.get("__leaderboard_value__")
        value = value if value is None or type(value) in (int, float) and math.isfinite(value) else str(value)[:200]
        return {"leaderboard": {"name": str(column), "value": value, "order": str(own.get("__leaderboard_sort_order__"))}}
    if score is None:
        return {}
    return {"earned": {"score": as_number(score) or 0, "outOf": as_number(own.get("__weight__")) or 0}}


def as_number(value):
    try:
        return float(value) if math.isfinite(value) else None
    except (TypeError, ValueError, OverflowError):
        return None
