"""The Linux bundle carries only some of ICU's tables."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

LIBRARY = next(Path(PySide6.__file__).parent.glob("Qt/lib/libicudata.so.*"), None)
ASK_QT = """
import json
from PySide6.QtCore import QBuffer, QCollator, QLocale, QStringDecoder, QXmlStreamReader

def read(text, codec):
    file = QBuffer()
    file.setData(f'<?xml version="1.0" encoding="{codec}"?><a>{text}</a>'.encode(codec))
    file.open(QBuffer.ReadOnly)
    xml = QXmlStreamReader(file)
    return xml.readNextStartElement() and xml.readElementText() == text

samples = {"windows-1250": "Łucja", "KOI8-R": "волк", "Shift_JIS": "狼", "EUC-JP": "狼", "EUC-KR": "늑대"}
samples |= dict.fromkeys(("GBK", "GB2312", "GB18030", "Big5"), "狼")
print(json.dumps({
    "unread": [codec for codec, text in samples.items() if not read(text, codec)],
    "ä before z": [QCollator(QLocale(language)).compare("ä", "z") < 0 for language in ("de", "sv")],
    "upper": QLocale("tr").toUpper("i"),
    "rare": QStringDecoder("EUC-TW").isValid(),
}))
"""


@pytest.mark.skipif(not (LIBRARY and shutil.which("ld")), reason="Qt brings ICU only on Linux, and this needs binutils")
def test_qt_still_sorts_and_decodes_with_a_third_of_the_data(tmp_path):
    copy = tmp_path / LIBRARY.name
    runpy.run_path(Path(__file__).parents[1] / "packaging" / "frozen" / "icu.py")["reduce"](LIBRARY, copy)
    assert copy.stat().st_size < LIBRARY.stat().st_size / 3
    said = subprocess.check_output([sys.executable, "-c", ASK_QT], env={**os.environ, "LD_PRELOAD": str(copy)})
    # That a rare encoding is gone shows that Qt read the copy.
    assert json.loads(said) == {"unread": [], "ä before z": [True, False], "upper": "İ", "rare": False}
