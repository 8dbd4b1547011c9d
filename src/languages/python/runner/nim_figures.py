"""A matplotlib backend that saves a figure beside this file when it is shown."""
import functools
import hashlib
import itertools
import os
import sys

from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

FOLDER = os.path.dirname(os.path.abspath(__file__))
NUMBERS = itertools.count(1)
SAVE = Figure.savefig


def is_loading():
    """What a file draws as it is loaded for calls is not their work."""
    return "nim_loader" in sys.modules and sys.modules["nim_loader"].Silence.depth > 0


class FigureManager(FigureManagerBase):
    def show(self):
        keep(self.canvas.figure)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager


def is_empty(figure):
    """Axes, a title and labels do not make a plot. Nor does a line through no points."""
    def is_drawn(axes):
        lines = [line for line in axes.lines if len(line.get_xydata())]
        groups = [each for each in axes.collections if len(each.get_offsets())]
        return any([lines, groups, axes.patches, axes.images, axes.tables, axes.texts, axes.artists, axes.child_axes])

    return not any([figure.images, figure.lines, figure.patches, figure.artists]) and not any(map(is_drawn, figure.axes))


def keep(figure):
    if not is_loading():
        figure.nim_path = getattr(figure, "nim_path", None) or os.path.join(FOLDER, "figure-%d.png" % next(NUMBERS))
        SAVE(figure, figure.nim_path, dpi=80)
        note_if_empty(figure, figure.nim_path)


def note_if_empty(figure, path):
    """By the hash of its file, which may yet be renamed or written over."""
    if os.path.isfile(path) and is_empty(figure):
        with open(path, "rb") as image, open(os.path.join(FOLDER, "empty-figures"), "a") as notes:
            notes.write(hashlib.sha256(image.read()).hexdigest() + "\n")


@functools.wraps(SAVE)
def savefig(figure, fname, *rest, **keywords):
    if not isinstance(fname, (str, os.PathLike)):
        return SAVE(figure, fname, *rest, **keywords)
    if is_loading():
        return
    SAVE(figure, fname, *rest, **keywords)
    for path in (fname, "%s.png" % fname):
        note_if_empty(figure, path)
    # The case names no file, so any name will do.
    if "NIM_KEEPS_SAVED" in os.environ:
        keep(figure)


Figure.savefig = savefig


def show(*_, block=None, **__):
    for manager in Gcf.get_all_fig_managers():
        keep(manager.canvas.figure)
    # A person would close the windows, or the program could not go on.
    if block is not False:
        Gcf.destroy_all()
