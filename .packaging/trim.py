"""Leaves out of the bundle what the app never uses, and what every desktop has."""

import re
import subprocess
import sys
from pathlib import Path

Entry = tuple[str, str, str]  # PyInstaller's: the name in the bundle, the source, the kind

UNUSED_MODULES = [
    *("readline", "curses", "dbm"),  # these would bring GPL libraries
    *("ssl", "_ssl", "_hashlib", "PySide6.QtNetwork"),  # the app never uses the network
    *("tkinter", "sqlite3", "_uuid", "unittest", "doctest", "pdb", "setuptools"),
    *("PySide6.QtTest", "pyqtgraph.console", "pyqtgraph.opengl", "numpy.f2py", "numpy.testing"),
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL._webp"),
]
UNUSED_FILES = re.compile(r"PySide6/(Qt/)?translations/|opengl32sw|pyqtgraph/icons/peegee/")
USED_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)"
    r"|imageformats/(lib)?q(svg|ico|icns|jpeg)\b|iconengines/"
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdgdesktopportal"
    r"|wayland-shell-integration/libxdg-shell|wayland-decoration-client/libbradient"
)
# These must match the computer's own drivers, fonts and services.
DESKTOP_LIBRARIES = re.compile(
    r"lib(stdc\+\+|gcc_s|X11|X11-xcb|glib-2\.0|gthread-2\.0|dbus-1|fontconfig|freetype)\.so"
)


def needed(entries: list[Entry]) -> list[Entry]:
    used = [entry for entry in entries if _is_used(Path(entry[0]).as_posix())]
    if sys.platform == "linux":
        # The libraries find each other without links, and a USB stick's FAT cannot hold any.
        return _without_idle_libraries([entry for entry in used if entry[2] != "SYMLINK"])
    return used


def strip_python(folder: Path) -> None:
    """A Python built from source carries 30 MB of debugging symbols. Wheels come without."""
    binaries = [*folder.rglob("libpython3*"), *folder.rglob("lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *binaries], check=True)


def _is_used(name: str) -> bool:
    if name.startswith("PySide6/") and "/plugins/" in name:
        return bool(USED_PLUGINS.search(name))
    return not (UNUSED_FILES.search(name) or DESKTOP_LIBRARIES.match(name))


def _without_idle_libraries(entries: list[Entry]) -> list[Entry]:
    """Keeps a library only if Python, an extension or a plugin leads to it."""
    idle = {
        Path(name).name: (name, source, kind)
        for name, source, kind in entries
        if kind == "BINARY" and "/plugins/" not in name and not name.startswith("libpython")
    }
    kept = [entry for entry in entries if entry not in idle.values()]
    for _, source, kind in kept:  # it grows as libraries are reached
        if kind != "DATA":
            kept += [idle.pop(name) for name in _linked_by(source) if name in idle]
    return kept


def _linked_by(binary: str) -> list[str]:
    return re.findall(
        r"NEEDED\s+(\S+)", subprocess.check_output(["objdump", "-p", binary], text=True)
    )
