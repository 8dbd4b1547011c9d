"""Has nim_notebook.py run a notebook's script whenever Python is to start or import it. The file stays the student's
plain code, since a test may read it."""
import builtins
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from io import FileIO

import nim_notebook

SITE = os.path.dirname(os.path.abspath(__file__))
FOLDER = os.path.dirname(os.path.dirname(SITE))
NOTES = os.path.join(FOLDER, ".nim", "skipped")
HEADER = nim_notebook.HEADER.encode()


def script_at(path):
    """None for any other file."""
    try:
        with FileIO(path) as file:
            return (HEADER + file.read()).decode("utf-8", "replace") if file.read(len(HEADER)) == HEADER else None
    except (OSError, ValueError):
        return None


def code_for(script, name, set_up=""):
    call = "__import__('nim_notebook').run(%r, globals(), %r, %r)" % (script, name, NOTES)
    return compile(set_up + call, "<frozen nim_start>", "exec")


def name_of(path):
    return os.path.relpath(path, FOLDER).replace(os.sep, "/")


def get_code(loader, name, usual=SourceFileLoader.get_code):
    script = script_at(loader.path)
    return code_for(script, name_of(loader.path)) if script else usual(loader, name)


class Program(SourceFileLoader):
    """Before Python starts a file, it asks `sys.path_hooks` whether that holds a `__main__`, as a zip may."""

    def __init__(self, path):
        if not (path.endswith(".py") and script_at(path)):
            raise ImportError(path)
        super().__init__("__main__", path)

    def find_spec(self, name, target=None):
        spec = ModuleSpec(name, self, origin=self.path)
        spec.has_location = True
        return spec if name == "__main__" else None

    def get_code(self, name):
        sys.path[:] = [os.path.dirname(os.path.abspath(each)) if each == self.path else each for each in sys.path]
        return code_for(script_at(self.path), name_of(self.path), "__spec__ = __package__ = None\n")


def exec_text(source, *spaces, usual=exec, **options):
    if isinstance(source, str) and source.startswith(nim_notebook.HEADER):
        names = (name for name in os.listdir(FOLDER) if script_at(os.path.join(FOLDER, name)) == source)
        source = code_for(source, next(names, "<string>"))
    if all(each is None for each in spaces) and options.get("globals") is None:
        caller = sys._getframe(1)
        spaces = (caller.f_globals, options.pop("locals", caller.f_locals))
    return usual(source, *spaces, **options)


def with_site(env):
    """Our folder's usual name is relative, and a test may start Python elsewhere."""
    return dict(env, PYTHONPATH=os.pathsep.join(filter(None, [SITE, env.get("PYTHONPATH")])))


def reach_children(subprocess):
    start = subprocess.Popen.__init__

    def start_with_site(self, *args, **options):
        if options.get("env") is not None:
            options["env"] = with_site(options["env"])
        start(self, *args, **options)

    subprocess.Popen.__init__ = start_with_site


SourceFileLoader.get_code = get_code
sys.path_hooks.insert(0, Program)
os.environ["PYTHONPATH"] = with_site(os.environ)["PYTHONPATH"]
# Every import goes through `exec`, and would show a frame of ours in its tracebacks.
if "NIM_EXEC" in os.environ:
    builtins.exec = exec_text
