"""A document as HTML or Markdown. The PDF's writer needs Qt, and so is in ``printing``."""

import html
import re
from itertools import groupby

from garou_desk.campaign.report.document import Block, Document, Heading, Pair, Point, Prose

_STYLE = """
:root{--ink:#1f2328;--muted:#5d636b;--accent:#8a5a12;--rule:#d9d3c7}
body{font:16px/1.55 system-ui,"Segoe UI",Arial,sans-serif;color:var(--ink);background:#fdfcf9;
max-width:46em;margin:3em auto;padding:0 1.2em;overflow-wrap:anywhere}
header{border-bottom:3px solid var(--accent);padding-bottom:1em}
header p{margin:0;color:var(--muted)}
header p:first-child{color:var(--accent);font-weight:600}
h1,h2{font-family:Georgia,"Times New Roman",serif;line-height:1.2}
h1{font-size:2.2em;margin:.15em 0}
h2{font-size:1.35em;color:var(--accent);border-bottom:1px solid var(--rule);margin:1.7em 0 .6em;padding-bottom:.2em}
h3{font-size:1.05em;margin:1.2em 0 0}
h2,h3,.under{break-after:avoid}
p,ul,dl,blockquote{margin:.4em 0}
p,li,dd,blockquote{white-space:pre-line}
small,.under{font-size:.85em;color:var(--muted)}
.under{margin-top:0}
ul{padding-left:1.2em}
li{margin:.25em 0}
li::marker{color:var(--accent)}
blockquote{border-left:3px solid var(--rule);padding-left:.9em}
dl div{display:grid;grid-template-columns:30% 1fr;gap:1em;padding:.25em 0}
dt{font-weight:600}
dd{margin:0}
li,dl div{break-inside:avoid}
@page{margin:2cm}
@media print{body{font-size:10.5pt;background:none;max-width:none;margin:0;padding:0}}
"""
_GROUPS: dict[type, str] = {Point: "ul", Pair: "dl"}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def as_html(document: Document) -> str:
    """One file, which loads nothing else."""
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _tag("title", document.name),
        f"<style>{_STYLE}</style>\n</head>\n<body>",
        f"<header>{_tag('p', document.campaign)}{_tag('h1', document.title)}{_tag('p', document.subtitle)}</header>",
    ]
    for kind, blocks in groupby(document.blocks, type):
        inner = "\n".join(map(_html, blocks))
        parts.append(f"<{_GROUPS[kind]}>\n{inner}\n</{_GROUPS[kind]}>" if kind in _GROUPS else inner)
    return "\n".join(parts) + "\n</body>\n</html>\n"


def as_markdown(document: Document) -> str:
    parts = [f"# {_plain(document.title)}", _plain(document.campaign), _plain(document.subtitle)]
    for kind, blocks in groupby(document.blocks, type):
        parts.append(("\n" if kind in _GROUPS else "\n\n").join(map(_markdown, blocks)))
    return "\n\n".join(filter(None, parts)) + "\n"


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{html.escape(_CONTROLS.sub(' ', text))}</{name}>" if text else ""


def _html(block: Block) -> str:
    match block:
        case Heading():
            return _tag("h3" if block.minor else "h2", block.text) + _tag("p", block.aside, ' class="under"')
        case Prose():
            return _tag("blockquote" if block.quoted else "p", block.text)
        case Point():
            return f"<li>{_tag('span', block.text)} {_tag('small', block.aside)}</li>"
        case Pair():
            return f"<div>{_tag('dt', block.label)}{_tag('dd', block.text)}</div>"


def _markdown(block: Block) -> str:
    match block:
        case Heading():
            heading = f"{'###' if block.minor else '##'} {_plain(block.text)}"
            return f"{heading}\n\n*{_plain(block.aside)}*" if block.aside else heading
        case Prose():
            return f"> {_lines(block.text, '> ')}" if block.quoted else _lines(block.text, "")
        case Point():
            return f"- {_lines(block.text, '  ')}" + (f" *({_plain(block.aside)})*" if block.aside else "")
        case Pair():
            between = "  \n  " if "\n" in block.text else " — "
            return f"- **{_plain(block.label)}**{between}{_lines(block.text, '  ')}"


def _lines(text: str, indent: str) -> str:
    return f"  \n{indent}".join(filter(None, map(_plain, text.splitlines())))


def _plain(text: str) -> str:
    """One line that Markdown shows as typed."""
    text = re.sub(r"([\\`*_\[\]<>&#|~$])", r"\\\1", " ".join(_CONTROLS.sub(" ", text).split()))
    return re.sub(r"^(\d*)([-+.)=])(?!\d)", r"\1\\\2", text)
