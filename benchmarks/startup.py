"""Times a whole process from its start to its first finished picture: the demo, against a bare PySide6 window."""

import os
import subprocess
import sys
import tempfile
import time

RUNS = 9
BARE = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        os._exit(0)
application, window = QApplication([]), Window()
window.show()
application.exec()
"""
# Qt is loaded early to watch the window, so its import hook is taken off here as the program would have done.
OURS = """
import builtins, os
plain_import = builtins.__import__
from PySide6.QtWidgets import QApplication
builtins.__import__ = plain_import
def run_until_drawn(application):
    canvas = next(window.canvas for window in application.topLevelWidgets() if hasattr(window, "canvas"))
    while not canvas.settled:
        application.processEvents()
    os._exit(0)
QApplication.exec = run_until_drawn
from airship_gui.cli import main
main([])
"""


def _seconds(program):
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", program], check=True, env=os.environ | {"AIRSHIP_HOME": home})
        return time.perf_counter() - started


def ours_and_bare():
    """Seconds: the best of several runs of each, taken in turn."""
    ours, bare = zip(*((_seconds(OURS), _seconds(BARE)) for _ in range(RUNS)), strict=True)
    return min(ours), min(bare)
