"""Reads a PDF back with poppler, which shares no code with Qt."""

import html
import os
import re
import shutil
import subprocess

import numpy as np
import pytest

PER_MM = 10


class Pdf:
    """Pages count from 0. Places are in millimetres from the top left."""

    def __init__(self, path):
        if not shutil.which("pdftotext") and not os.environ.get("CI"):
            pytest.skip("poppler-utils is not installed, so PDFs cannot be read back")
        self.path = path
        self.pages = self._run("pdftotext", "-enc", "UTF-8", "-raw", path, "-").decode().split("\f")[:-1]

    @property
    def text(self):
        return " ".join(" ".join(self.pages).split())

    def has(self, words, page=None):
        """Wherever its lines break."""
        return "".join(words.split()) in "".join((self.text if page is None else self.pages[page]).split())

    @property
    def size(self):
        found = re.search(r"Page size:\s+([\d.]+) x ([\d.]+)", self._run("pdfinfo", self.path).decode(errors="replace"))
        return tuple(float(points) * 25.4 / 72 for points in found.groups())

    @property
    def fonts_embedded(self):
        return [line.split()[-5] == "yes" for line in self._run("pdffonts", self.path).decode().splitlines()[2:]]

    @property
    def pictures(self):
        return len(self._run("pdfimages", "-list", self.path).splitlines()) - 2

    def words(self, page):
        """Each as (text, x, y) of its centre."""
        listing = self._run("pdftotext", "-enc", "UTF-8", "-bbox", "-f", page + 1, "-l", page + 1, self.path, "-")
        pattern = r'<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</word>'
        return [
            (html.unescape(text), (float(x1) + float(x2)) * 12.7 / 72, (float(y1) + float(y2)) * 12.7 / 72)
            for x1, y1, x2, y2, text in re.findall(pattern, listing.decode())
        ]

    def ink(self, page):
        """True where the page is not white, at PER_MM pixels to the millimetre."""
        picture = self._run("pdftoppm", "-gray", "-r", 254, "-f", page + 1, "-l", page + 1, self.path)
        width, height = map(int, picture.split(maxsplit=3)[1:3])
        return np.frombuffer(picture[-width * height :], np.uint8).reshape(height, width) < 200

    def cuts(self, page):
        """Across and down, from the arms of the crosses that stick out below and to the right of a full sheet."""
        ink = self.ink(page)
        bottom, right = (np.flatnonzero(ink.any(axis=axis))[-1] for axis in (1, 0))
        return _centres(ink[bottom - 5]), _centres(ink[:, right - 5])

    @staticmethod
    def _run(*command):
        return subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout


def _centres(line):
    dark = np.flatnonzero(line)
    return [(run.mean() + 0.5) / PER_MM for run in np.split(dark, np.flatnonzero(np.diff(dark) > 1) + 1)]
