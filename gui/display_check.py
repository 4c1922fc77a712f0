"""On Linux, Qt aborts without a display or its libraries. Say what to do instead."""

import ctypes
import os
import sys

from engine.errors import InputError

# Each library, with the Debian package that holds it.
ALWAYS = {"libEGL.so.1": "libegl1", "libGL.so.1": "libgl1", "libfontconfig.so.1": "libfontconfig1"}
ALWAYS |= {"libxkbcommon.so.0": "libxkbcommon0", "libdbus-1.so.3": "libdbus-1-3"}
FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}
NO_WINDOW = "Start it from a desktop, or use `gd-explorer fit FILE`, which needs no display."


def check_display() -> None:
    if sys.platform != "linux":
        return
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    uses_x11 = (os.environ.get("QT_QPA_PLATFORM") or default) == "xcb"
    if uses_x11 and not os.environ.get("DISPLAY"):
        raise InputError(f"There is no display to open a window on. {NO_WINDOW}")
    libraries = ALWAYS | (FOR_X11 if uses_x11 else {})
    if missing := [package for library, package in libraries.items() if not _loads(library)]:
        command = f"sudo apt install {' '.join(missing)}"
        raise InputError(f"The window needs more libraries. On Debian or Ubuntu, run: {command}")
    if uses_x11 and not _x11_answers():
        raise InputError(f"The display {os.environ['DISPLAY']} does not answer. {NO_WINDOW}")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It stays open: an X server may reset when its last client leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
