"""Opening the window, or saying why Qt cannot start before it aborts the process."""

import ctypes
import os
import sys
from pathlib import Path

from garou_desk.rules.errors import Refusal

# Each library that Qt loads from a Linux system, with its Debian and Fedora packages.
_ALWAYS = {
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libEGL.so.1": ("libegl1", "mesa-libEGL"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
_X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def missing_libraries(x11: bool = False) -> str:
    """Which packages to install, if Linux lacks a library that Qt needs."""
    needed = {} if sys.platform != "linux" else _ALWAYS | _X11 if x11 else _ALWAYS
    if not (missing := [packages for library, packages in needed.items() if not _loads(library)]):
        return ""
    debian, fedora = (" ".join(dict.fromkeys(names)) for names in zip(*missing, strict=True))
    return (
        "Qt needs system libraries that are not installed. Install them, then start again:\n"
        f"  Debian, Ubuntu:  sudo apt install {debian}\n"
        f"  Fedora:          sudo dnf install {fedora}"
    )


def require_qt(display: bool) -> None:
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    x11 = display and sys.platform == "linux" and platform.startswith("xcb")
    if advice := missing_libraries(x11):
        raise Refusal(advice)
    if x11 and not _display_answers():
        raise Refusal("There is no display to open the window on. For the commands that need none, see --help.")


def open_window(campaign: Path | None) -> int:
    require_qt(display=True)
    from garou_desk.ui.app import run

    return run(campaign)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _display_answers() -> bool:
    if not os.environ.get("DISPLAY"):
        return False
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # Left open: a bare X server resets when its last client leaves, and Qt would then find it gone.
    return not xcb.xcb_connection_has_error(connection)
