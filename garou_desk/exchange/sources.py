"""Opens files and pasted text. What a file is goes by its content, never by its name."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from attrs import define, evolve, field
from charset_normalizer import from_bytes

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
# With ASCII listed, the library settles on clean UTF-8 without weighing it against the rest.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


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
        if content.startswith(b"%PDF"):
            raise Refusal(f"{name} is neither text nor a workbook. {_WHAT_WE_READ}")
        earlier = len(source.sheets)
        if content.startswith((ZIP_MARK, XLS_MARK)):
            source.sheets += read_workbook(content, name)
        else:
            _add_text(source, _decode(content, name, source), name, path.stem)
        source.sheets[earlier:] = [evolve(sheet, folder=path.parent) for sheet in source.sheets[earlier:]]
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
    # The usual threshold would turn down a small sheet of accented names as noise.
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise Refusal(f"{name} is neither text nor a workbook. {_WHAT_WE_READ} If it is text, save it as UTF-8.")
    text = str(match)
    if match.encoding == "cp1252":
        line = next((number for number, each in enumerate(text.split("\n"), 1) if not each.isascii()), None)
        note = "This is not UTF-8, so it was read as Windows-1252. If letters look wrong, save it as UTF-8."
        source.findings.append(Finding(Verdict.NOTE, Place(name, line=line), note))
    return text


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
