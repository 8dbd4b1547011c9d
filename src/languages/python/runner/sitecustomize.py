"""Python runs this before the program, in a case that needs any of the modules below."""
import os
import sys


class AfterImport:
    """Changes a module once the program has imported it. To import NumPy for every program would be slow."""

    def __init__(self, name, change):
        self.name, self.change = name, change
        sys.meta_path.insert(0, self)

    def find_spec(self, name, path=None, target=None):
        if name != self.name:
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1:]
        spec = next(filter(None, (each.find_spec(name, path) for each in later if hasattr(each, "find_spec"))), None)
        if spec and spec.loader:
            run = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (run(module), self.change(module))
        return spec


def run_the_one_that_this_hides():
    from importlib.machinery import PathFinder

    here = os.path.dirname(os.path.abspath(__file__))
    spec = PathFinder.find_spec("sitecustomize", [path for path in sys.path if os.path.abspath(path) != here])
    if spec:
        exec(spec.loader.get_code("sitecustomize"), {"__name__": "sitecustomize", "__file__": spec.origin})


run_the_one_that_this_hides()
if os.path.exists(os.path.join(os.path.dirname(__file__), "nim_start.py")):
    import nim_start

    if "subprocess" in sys.modules:
        nim_start.reach_children(sys.modules["subprocess"])
    AfterImport("subprocess", nim_start.reach_children)
if os.path.exists(os.path.join(os.path.dirname(__file__), "nim_job.py")):
    import nim_command
if "NIM_SEED" in os.environ:
    import nim_seed

    AfterImport("numpy.random", nim_seed.seed_numpy)
if "NIM_WHOLE" in os.environ:
    import nim_arrays

    AfterImport("numpy", nim_arrays.show_whole_arrays)
    AfterImport("pandas", nim_arrays.show_whole_tables)
if os.environ.get("MPLBACKEND") == "module://nim_figures":
    # With a backend of the program's choice, what it shows would be lost.
    AfterImport("matplotlib", lambda matplotlib: setattr(matplotlib, "use", lambda *_, **__: None))
