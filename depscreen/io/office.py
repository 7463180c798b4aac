"""Excel workbooks, and Word, OpenDocument, RTF and HTML documents, as text for the readers."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import dropwhile
from typing import Any

from bs4 import BeautifulSoup

from depscreen.errors import InputError
from depscreen.io.damage import decoding
from depscreen.io.limits import MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES, MAX_WORKBOOK_CELLS, check_size

_FIRST_NAME_AT = 30
_FIRST_MEMBERS = (
    *(b"[Content_Types].xml", b"_rels/", b"docProps/", b"word/", b"xl/", b"customXml/"),
    b"mimetype",
)
_MARGINS = ("word/comments.xml", "word/footnotes.xml", "word/endnotes.xml")
_BAD_PACKAGE = (LookupError, SyntaxError, ValueError)
"""How both libraries report a part that is missing, or is not well-formed XML."""
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKUP = re.compile(r"(?i)(?P<rtf>\{\\rtf)|\s*<(?:!doctype )?html")
_NOT_SHOWN = ("}del", "}moveFrom", "}Fallback")
_GAPS = {
    "\n": "p br div li tr h1 h2 h3 title text:p text:h text:line-break",
    "\t": "td th text:tab",
    " ": "text:s",
}
"""What follows each element of HTML, or of an OpenDocument text."""


def holds(head: bytes) -> bool:
    """Whether these first bytes are those of an Office file, which is a zip of its own kind."""
    return head.startswith(b"PK\x03\x04") and head.startswith(_FIRST_MEMBERS, _FIRST_NAME_AT)


def texts(data: bytes, name: str) -> list[str]:
    """Each sheet of a workbook as CSV, or the one text of a document. Nothing for other kinds."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        sizes = {member.filename: member.file_size for member in package.infolist()}
        check_size(name, sum(sizes.values()), MAX_TEXT_BYTES)
        folders = {member.partition("/")[0] for member in sizes}
        if "xl" in folders:
            return _sheets(data, name)
        markup = sum(size for member, size in sizes.items() if member.endswith((".xml", ".rels")))
        check_size(name, markup, MAX_DOCUMENT_BYTES)
        if "content.xml" in sizes and name.lower().endswith(".odt"):
            return [_shown(package.read("content.xml").decode(errors="replace").partition("?>")[2])]
    return [_document(data, name) if "word" in folders else ""]


def margins(data: bytes, name: str) -> list[str]:
    """The paragraphs of a Word document's comments, footnotes and endnotes."""
    from docx.oxml import parse_xml

    with decoding(name, *_BAD_PACKAGE), zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = [parse_xml(package.read(part)) for part in _MARGINS if part in package.namelist()]
    return [line for part in parts for line in _lines(part)]


def without_markup(text: str, name: str) -> str:
    """The lines of RTF, which f4 saves, or of HTML, which noScribe does. Other text stays."""
    if not (markup := _MARKUP.match(text)):
        return text
    check_size(name, len(text), MAX_DOCUMENT_BYTES)
    if markup["rtf"]:
        from striprtf.striprtf import rtf_to_text

        with decoding(name, *_BAD_PACKAGE):
            return rtf_to_text(text, errors="replace").replace("|", "\t")  # Between cells.
    return _shown(text)


def _shown(markup: str) -> str:
    page = BeautifulSoup(markup.replace("\n", " "), "html.parser")
    for deletions in page("text:tracked-changes"):
        deletions.decompose()
    for gap, elements in _GAPS.items():
        for element in page(elements.split()):
            element.append(gap)
    return page.get_text()


def _sheets(data: bytes, name: str) -> list[str]:
    """Empty rows and trailing blanks are left out: one stray cell can lie a million rows down."""
    import openpyxl

    sheets, cells = [], 0
    with decoding(name, *_BAD_PACKAGE):
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
            text = io.StringIO()
            writer = csv.writer(text, lineterminator="\n")
            sheet.reset_dimensions()
            for row in sheet.iter_rows(values_only=True):
                cells += len(row) + 1
                if cells > MAX_WORKBOOK_CELLS:
                    raise InputError(
                        f"{name} spreads over more than {MAX_WORKBOOK_CELLS:,} cells; delete any "
                        "stray ones, or save the table as CSV."
                    )
                if filled := [*dropwhile(_is_blank, reversed(row))]:
                    writer.writerow(reversed(filled))
            sheets.append(text.getvalue())
    return sheets or [""]


def _is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _document(data: bytes, name: str) -> str:
    import docx

    with decoding(name, *_BAD_PACKAGE):
        body = docx.Document(io.BytesIO(data)).element.body
    return "\n".join(_lines(body))


def _lines(element: Any) -> Iterator[str]:
    """A line for each paragraph, and for each table row with tabs between its cells.

    The text is as it would be with all tracked changes accepted.
    """
    for child in element.iterchildren("*"):
        if child.tag == f"{_WORD}p":
            yield "".join(_runs(child))
        elif child.tag == f"{_WORD}tr":
            yield "\t".join(" ".join(" ".join(_lines(cell)).split()) for cell in _cells(child))
        else:
            yield from _lines(child)


def _cells(element: Any) -> Iterator[Any]:
    for child in element.iterchildren("*"):
        yield from [child] if child.tag == f"{_WORD}tc" else _cells(child)


def _runs(element: Any) -> Iterator[str]:
    """A paragraph's text, with that of its links, insertions, form fields and text boxes."""
    for child in element.iterchildren("*"):
        if child.tag == f"{_WORD}r":
            yield child.text
        if child.tag == f"{_WORD}txbxContent":
            yield "\n".join(["", *_lines(child), ""])
        elif not child.tag.endswith(_NOT_SHOWN):
            yield from _runs(child)
