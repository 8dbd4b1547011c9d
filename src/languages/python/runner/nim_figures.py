"""A matplotlib backend that saves a figure beside this file when it is shown."""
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


def is_loading():
    """What a file draws as it is loaded for calls is not their work."""
    return "nim_loader" in sys.modules and sys.modules["nim_loader"].Silence.depth > 0


class FigureManager(FigureManagerBase):
    path = None

    def show(self):
        if is_loading():
            return
        self.path = self.path or os.path.join(FOLDER, "figure-%d.png" % next(NUMBERS))
        self.canvas.figure.savefig(self.path, dpi=80)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager


def is_empty(figure):
    """Axes, a title and labels do not make a plot. Nor does a line through no points."""
    def is_drawn(axes):
        lines = [line for line in axes.lines if len(line.get_xydata())]
        groups = [each for each in axes.collections if len(each.get_offsets())]
        return any([lines, groups, axes.patches, axes.images, axes.tables, axes.texts, axes.artists, axes.child_axes])

    return not any([figure.images, figure.lines, figure.patches, figure.artists]) and not any(map(is_drawn, figure.axes))


def noting_empty(save):
    """An empty figure is noted by the hash of its file, which may yet be renamed or written over."""
    def savefig(figure, fname, *rest, **keywords):
        if is_loading() and isinstance(fname, (str, os.PathLike)):
            return
        save(figure, fname, *rest, **keywords)
        if isinstance(fname, (str, os.PathLike)) and is_empty(figure):
            for path in filter(os.path.isfile, [fname, "%s.png" % fname]):
                with open(path, "rb") as image, open(os.path.join(FOLDER, "empty-figures"), "a") as notes:
                    notes.write(hashlib.sha256(image.read()).hexdigest() + "\n")

    savefig.__doc__ = save.__doc__
    return savefig


Figure.savefig = noting_empty(Figure.savefig)


def show(*_, block=None, **__):
    for manager in Gcf.get_all_fig_managers():
        # Before matplotlib 3.6, the manager is not ours.
        manager.path = getattr(manager, "path", None)
        FigureManager.show(manager)
    # A person would close the windows, or the program could not go on.
    if block is not False:
        Gcf.destroy_all()
