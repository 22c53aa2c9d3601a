"""Qt with fonts and no window, for the command line."""

import os
import sys
from functools import cache

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QGuiApplication


@cache
def start_qt() -> QCoreApplication:
    """The cache keeps the application alive."""
    if running := QCoreApplication.instance():
        return running
    # A desktop's theme plugin may end the process when it finds no display.
    os.environ.pop("QT_QPA_PLATFORMTHEME", None)
    QGuiApplication.setDesktopSettingsAware(False)
    # On Windows the offscreen platform finds no fonts, and the native one needs no display.
    return QGuiApplication(["garou-desk", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
