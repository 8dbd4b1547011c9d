"""Python runs this before the program, in a case that has `seed`, `show` or `junit`."""
import os
import sys


def seed_random(seed):
    before = set(sys.modules)
    import random

    # The program's folder is not on the path yet, and a bisect.py there must still be the one that it imports.
    for name in set(sys.modules) - before - {"random"}:
        if any(os.path.exists(os.path.join(folder, name + ".py")) for folder in ("", os.path.dirname(sys.argv[0]))):
            del sys.modules[name]
    seed_with = random.seed
    seed_with(seed)
    # `random.seed()` would go back to the clock.
    random.seed = lambda a=None, *rest, **keywords: seed_with(seed if a is None else a, *rest, **keywords)


def run_the_one_that_this_hides():
    from importlib.machinery import PathFinder

    here = os.path.dirname(os.path.abspath(__file__))
    spec = PathFinder.find_spec("sitecustomize", [path for path in sys.path if os.path.abspath(path) != here])
    if spec:
        exec(spec.loader.get_code("sitecustomize"), {"__name__": "sitecustomize", "__file__": spec.origin})


run_the_one_that_this_hides()
if os.path.exists(os.path.join(os.path.dirname(__file__), "nim_job.py")):
    import nim_command
if "NIM_SEED" in os.environ:
    seed_random(int(os.environ["NIM_SEED"]))
