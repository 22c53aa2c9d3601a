"""Opening the window, or saying why Qt cannot start before it aborts the process."""

import builtins
import ctypes
import gc
import os
import sys
import threading
from pathlib import Path

from garou_desk.rules.errors import Refusal

# Each library that Qt loads from a Linux system, with its Debian and Fedora packages.
_ALWAYS = {
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libEGL.so.1": ("libegl1", "mesa-libEGL"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype"),
    "libX11.so.6": ("libx11-6", "libX11"),
    "libzstd.so.1": ("libzstd1", "libzstd"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
_X11 = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb"),
    "libxcb.so.1": ("libxcb1", "libxcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
_WAYLAND = {
    "libwayland-client.so.0": ("libwayland-client0", "libwayland-client"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor"),
}
_BY_PLATFORM = {"xcb": _X11, "wayland": _WAYLAND}


def missing_libraries(platform: str = "offscreen") -> str:
    """Which packages to install, if Linux lacks a library that Qt needs on this platform of its own."""
    needed = _ALWAYS | _BY_PLATFORM.get(platform, {}) if sys.platform == "linux" else {}
    if not (missing := [packages for library, packages in needed.items() if not _loads(library)]):
        return ""
    debian, fedora = (" ".join(dict.fromkeys(names)) for names in zip(*missing, strict=True))
    return (
        "Qt needs system libraries that are not installed. Install them, then start again:\n"
        f"  Debian, Ubuntu:  sudo apt install {debian}\n"
        f"  Fedora:          sudo dnf install {fedora}"
    )


def require_qt(display: bool) -> None:
    """Refuses, with advice, if Linux lacks a library that Qt needs or the ``display`` asked for."""
    if sys.platform != "linux":
        return
    desktop = "wayland;xcb" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    platforms = (os.environ.get("QT_QPA_PLATFORM") or desktop) if display else "offscreen"
    # Qt takes the first of these that works.
    obstacles = []
    for platform in platforms.split(";"):
        if not (obstacle := _obstacle(platform.partition(":")[0])):
            return
        obstacles.append(obstacle)
    raise Refusal(obstacles[0])


def open_window(campaign: Path | None) -> int:
    require_qt(display=True)
    # Loading makes next to no garbage, and looking for it slows the start. ``run`` turns the collector on again.
    gc.disable()
    if sys.platform == "linux":
        # Qt would wait for this before its first word. Another core can do it while the modules load.
        threading.Thread(target=ctypes.CDLL("libfontconfig.so.1").FcInit).start()
    load_qt()
    from garou_desk.ui.frame.app import run

    return run(campaign)


def load_qt() -> None:
    """PySide would read the source of each module that is imported after it, for an option that we never use."""
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def _obstacle(platform: str) -> str:
    if advice := missing_libraries(platform):
        return advice
    if (platform == "xcb" and not _x11_answers()) or (platform == "wayland" and not _wayland_is_there()):
        return "There is no display to open the window on. For the commands that need none, see --help."
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _wayland_is_there() -> bool:
    socket = Path(os.environ.get("XDG_RUNTIME_DIR", "/"), os.environ.get("WAYLAND_DISPLAY", "wayland-0"))
    return "WAYLAND_SOCKET" in os.environ or socket.exists()


def _x11_answers() -> bool:
    if not os.environ.get("DISPLAY"):
        return False
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # Left open: a bare X server resets when its last client leaves, and Qt would then find it gone.
    return not xcb.xcb_connection_has_error(connection)
