"""Opens files and pasted text. What a file is goes by its content, never by its name."""

import codecs
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from attrs import define, evolve, field

from garou_desk.exchange.cells import is_blank
from garou_desk.exchange.delimited import read_delimited
from garou_desk.exchange.markup import Element, parse_xml
from garou_desk.exchange.reading import Finding, Place, Verdict
from garou_desk.exchange.sheets import MAX_MEGABYTES, Sheet
from garou_desk.exchange.workbooks import XLS_MARK, ZIP_MARK, read_workbook
from garou_desk.rules.errors import Refusal

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".gex", ".gv3")
_MAX_BYTES = MAX_MEGABYTES * 2**20
_WHAT_WE_READ = "Import takes CSV, TSV, xlsx, xls, ods and Grapevine XML."
# UTF-32 first, since its mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


@define
class Source:
    """Everything in one import."""

    name: str
    sheets: list[Sheet] = field(factory=list)
    # Each Grapevine file's name and root.
    grapevines: list[tuple[str, Element]] = field(factory=list)
    findings: list[Finding] = field(factory=list)

    def without(self, names: Collection[str]) -> "Source":
        """With these sheets left out, such as a list of players."""
        left = (sheet for sheet in self.sheets if sheet.name in names)
        skips = [
            Finding(Verdict.SKIP, sheet.place(), f"The sheet {sheet.title}, which you left out.") for sheet in left
        ]
        return evolve(self, sheets=[s for s in self.sheets if s.name not in names], findings=[*self.findings, *skips])


def open_files(paths: Iterable[Path]) -> Source:
    paths = list(paths)
    source = Source(paths[0].name if len(paths) == 1 else f"{len(paths)} files")
    for path in paths:
        content, name = _content(path), path.name
        if re.search(rb"GVB[EG]", content[:16]):
            raise Refusal(f"{name} is a binary Grapevine file. Open it in Grapevine, and export or save it as XML.")
        if content.startswith((ZIP_MARK, XLS_MARK)):
            source.sheets += read_workbook(content, name)
        else:
            _add_text(source, _decode(content, name, source), name, path.stem)
    return source


def open_pasted(text: str) -> Source:
    source = Source("the pasted cells")
    _check_size("The pasted text", len(text))
    _add_text(source, text, "Pasted text", "")
    return source


def _content(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file. {_WHAT_WE_READ}")
        _check_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error


def _check_size(name: str, size: int) -> None:
    if size > _MAX_BYTES:
        raise Refusal(f"{name} is too large: the limit is {MAX_MEGABYTES} MB. Split it, and import each part.")


def _decode(content: bytes, name: str, source: Source) -> str:
    encoding = next((encoding for mark, encoding in _MARKS if content.startswith(mark)), "")
    even, odd = content[0:200:2], content[1:200:2]
    if not encoding and odd and (even.count(0) > len(even) / 2) != (odd.count(0) > len(odd) / 2):
        encoding = "utf-16-be" if even.count(0) > odd.count(0) else "utf-16-le"
    if not encoding and (content.startswith(b"%PDF") or len(re.findall(rb"[\x00-\x08\x0e-\x1a]", content[:400])) > 12):
        raise Refusal(f"{name} is neither text nor a workbook. {_WHAT_WE_READ}")
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
    if declared := re.match(rb"""<\?xml[^>]*encoding=["']([\w-]+)""", content):
        with suppress(LookupError, UnicodeError):
            # Windows programs say Latin-1 when they mean Windows-1252.
            if codecs.lookup(declared[1].decode()).name != "iso8859-1":
                return content.decode(declared[1].decode())
    # Windows-1252 would garble any accented letters that are in UTF-8.
    if not encoding and not re.search(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]", content):
        with suppress(UnicodeDecodeError):
            text = content.decode("cp1252")
            note = "This is not UTF-8, so it was read as Windows-1252. If letters look wrong, save it as UTF-8."
            source.findings.append(Finding(Verdict.NOTE, Place(name, line=line), note))
            return text
    raise Refusal(f"{name}, line {line}: the text is damaged, or in a mixed or unknown encoding. Save it as UTF-8.")


def _add_text(source: Source, text: str, name: str, title: str) -> None:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if is_blank(text):
        raise Refusal(f"{name} is empty.")
    if re.match(r"\s*<(?:\?xml|!|grapevine|html|table)", text, re.IGNORECASE):
        if not re.search(r"<grapevine\b", text, re.IGNORECASE) or (root := parse_xml(text, name)).tag != "grapevine":
            raise Refusal(f"{name} is XML or a web page, but not from Grapevine. {_WHAT_WE_READ}")
        source.grapevines.append((name, root))
    elif re.match(r'\s*\{\s*"', text):
        raise Refusal(f"{name} is JSON. If it is a campaign, open it instead. {_WHAT_WE_READ}")
    else:
        source.sheets.append(read_delimited(text, name, title))
