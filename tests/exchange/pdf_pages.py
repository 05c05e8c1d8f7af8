"""Small PDFs, written operator by operator, so that a test decides where each word stands and in what order."""

import io

from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from tests.support import SAMPLES

MODULE = (SAMPLES / "module.txt").read_text("utf-8")
_FONTS = {"R": "Times-Roman", "I": "Times-Italic"}


def _dictionary(**entries):
    return DictionaryObject(
        {NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v for k, v in entries.items()}
    )


def pdf(pages, password=None):
    """Each page is a list of `(x, y, text)`, with a size and `"I"` for italics after them if need be."""
    writer = PdfWriter()
    fonts = {
        key: _dictionary(Type="/Font", Subtype="/Type1", BaseFont=f"/{name}", Encoding="/WinAnsiEncoding")
        for key, name in _FONTS.items()
    }
    for pieces in pages:
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Resources")] = _dictionary(Font=_dictionary(**fonts))
        stream = ContentStream(None, writer)
        stream.set_data("\n".join(_shown(*piece) for piece in pieces).encode())
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner")
    writer.write(out := io.BytesIO())
    return out.getvalue()


def _shown(x, y, text, size=9, font="R"):
    return f"BT /{font} {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"


def in_columns(text, depth=9, order=list):
    """Two columns of that many lines, under a running head and over a page number. `order` is the file's own."""
    lines, pages = text.splitlines(), []
    for number, start in enumerate(range(0, len(lines), 2 * depth), start=1):
        body = [
            (54 + 262 * (at // depth), 720 - 11 * (at % depth), line)
            for at, line in enumerate(lines[start : start + 2 * depth])
            if line
        ]
        pages.append([(230, 760, "The Sunken Abbey"), (300, 30, str(number)), *order(body)])
    return pages
