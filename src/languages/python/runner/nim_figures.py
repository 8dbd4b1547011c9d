"""A matplotlib backend whose show() saves each open figure beside this file, and closes it as a person would."""
import itertools
import os

from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas  # noqa: F401

FOLDER = os.path.dirname(os.path.abspath(__file__))
NUMBERS = itertools.count(1)


def show(*_, block=None, **__):
    if block is False:
        return
    for manager in Gcf.get_all_fig_managers():
        manager.canvas.figure.savefig(os.path.join(FOLDER, "figure-%d.png" % next(NUMBERS)), dpi=80)
    Gcf.destroy_all()
