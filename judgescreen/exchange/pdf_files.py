"""The words of a PDF, which then go through the same reader as any text."""

import logging
from collections.abc import Callable
from math import hypot
from typing import TYPE_CHECKING, Any, BinaryIO

from judgescreen.errors import Refusal
from judgescreen.exchange import page_layout
from judgescreen.exchange.page_layout import Page, Piece
from judgescreen.exchange.records import check_size
from judgescreen.exchange.text import tidy

if TYPE_CHECKING:
    from pypdf import PageObject

MAX_BYTES = 200 * 2**20
MAX_PAGES = 600
_LOCKED = (
    "This PDF is locked. Save a copy with no password from your PDF reader, or copy its text and paste that."
)

Progress = Callable[[int, int], None]
"""Told the page that is being read, and how many there are. It stops the reading by raising a `Refusal`."""


def is_pdf(start: bytes) -> bool:
    return start.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"%PDF-")


def read(file: BinaryIO, progress: Progress | None = None) -> list[str]:
    """Each page as Markdown, which is empty if the page has no text."""
    from pypdf import PdfReader
    from pypdf.errors import DependencyError, FileNotDecryptedError

    if file.seek(0, 2) > MAX_BYTES:
        raise Refusal(f"A PDF may be {MAX_BYTES // 2**20} MB at most. Split the file.")
    # It would print a warning for each flaw that it works around.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages, size = [], 0
    try:
        book = PdfReader(file)
        if (count := len(book.pages)) > MAX_PAGES:
            raise Refusal(f"This PDF has {count:,} pages, and the limit is {MAX_PAGES}. Split the file.")
        for number, page in enumerate(book.pages, start=1):
            if progress:
                progress(number, count)
            pages.append(_page(page))
            check_size(size := size + sum(len(piece.text) for piece in pages[-1].pieces))
    except Refusal:
        raise
    except (FileNotDecryptedError, DependencyError):
        raise Refusal(_LOCKED) from None
    except Exception as error:  # A damaged file can make the library raise anything.
        where = f" at page {len(pages) + 1}" if pages else ""
        raise Refusal(f"This PDF is damaged or incomplete{where}. Download or save it again.") from error
    texts = page_layout.as_markdown(pages)
    if not any(texts):
        raise Refusal(
            "This PDF has no text, only pictures, as a scan does. Run text recognition (OCR) on it first."
        )
    return texts


def _page(page: "PageObject") -> Page:
    pieces: list[Piece] = []
    box = page.mediabox
    left, bottom = float(box.left), float(box.bottom)
    turned = page.rotation % 180
    width, height = map(float, (box.height, box.width) if turned else (box.width, box.height))

    def take(text: str, cm: list[float], tm: list[float], font: Any, size: float) -> None:
        x, y = tm[4] * cm[0] + tm[5] * cm[2] + cm[4], tm[4] * cm[1] + tm[5] * cm[3] + cm[5]
        scale = hypot(tm[2] * cm[0] + tm[3] * cm[2], tm[2] * cm[1] + tm[3] * cm[3])
        x, y = x - left, y - bottom
        if turned:
            x, y = (y, height - x) if page.rotation % 360 == 90 else (width - y, x)
        face = str(font.get("/BaseFont", "")).lower() if font else ""
        is_italic = "ital" in face or "obli" in face or face.endswith("it")
        if words := tidy(text).strip("\n").replace("\n", " ").replace("\t", " "):
            pieces.append(Piece(words, x, y, abs(size * scale) or 10, is_italic))

    page.extract_text(visitor_text=take)
    return Page(pieces, width, height)
