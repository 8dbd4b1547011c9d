"""A matplotlib backend that saves a figure beside this file when it is shown."""
import itertools
import os

from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

FOLDER = os.path.dirname(os.path.abspath(__file__))
NUMBERS = itertools.count(1)


class FigureManager(FigureManagerBase):
    path = None

    def show(self):
        self.path = self.path or os.path.join(FOLDER, "figure-%d.png" % next(NUMBERS))
        self.canvas.figure.savefig(self.path, dpi=80)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager


def show(*_, block=None, **__):
    for manager in Gcf.get_all_fig_managers():
        # Before matplotlib 3.6, the manager is not ours.
        manager.path = getattr(manager, "path", None)
        FigureManager.show(manager)
    # A person would close the windows, or the program could not go on.
    if block is not False:
        Gcf.destroy_all()
