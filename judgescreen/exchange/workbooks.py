"""xlsx and ods. They are measured first: a file of a few kilobytes can describe billions of cells."""

import datetime
import io
import re
import zipfile
import zlib
from xml.parsers import expat

from judgescreen.errors import Refusal
from judgescreen.exchange import grids
from judgescreen.exchange.findings import Findings
from judgescreen.exchange.records import MAX_BYTES, GridLine, Problem
from judgescreen.exchange.text import tidy

MAX_UNPACKED = 5 * MAX_BYTES
MAX_CELLS = 2_000_000
_UNREADABLE = "This is not a readable xlsx or ods spreadsheet. Save it again, or as CSV."


class _Survey:
    """Follows a workbook's XML, counting the cells and the characters that it would unfold to."""

    def __init__(self) -> None:
        self.cells = self.characters = 0
        self.row = self.column = self.height = self.width = 0
        self.rows = self.columns = 1
        self.shared: list[int] = []
        self.inside = self.cell_type = ""

    def start(self, tag: str, given: dict[str, str]) -> None:
        self.inside = tag = tag.rpartition(":")[2]
        values = {key.rpartition(":")[2]: value for key, value in given.items()}
        if tag in ("worksheet", "table"):
            self.cells += self.height * self.width
            self.row = self.height = self.width = 0
        elif tag in ("row", "table-row"):
            self.rows = max(int(values.get("number-rows-repeated", 1)), 1)
            self.row, self.column = int(values.get("r", self.row + self.rows)), 0
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self._cell(values)
        elif tag == "si":
            self.shared.append(0)
        elif tag == "sst" and int(values.get("uniqueCount", 0)) > MAX_CELLS:
            self._count(MAX_UNPACKED)
        elif tag in ("v", "is", "p"):
            self._filled()
        elif tag == "s":
            self._count(abs(int(values.get("c", 1))))

    def _cell(self, values: dict[str, str]) -> None:
        self.columns = max(int(values.get("number-columns-repeated", 1)), 1)
        self.column += self.columns
        self.cell_type = values.get("t", "")
        if place := re.fullmatch(r"([A-Z]+)(\d+)", values.get("r", "").upper()):
            self.column = sum((ord(c) - 64) * 26**at for at, c in enumerate(reversed(place[1][:9])))
            self.row = int(place[2])
        if any("value" in key for key in values):
            self._filled()
            self._count(len(values.get("string-value", "")))

    def text(self, data: str) -> None:
        if self.inside == "v" and self.cell_type == "s" and data.strip().isdecimal():
            self._count(sum(self.shared[int(data) : int(data) + 1]))
            return
        if self.inside == "t" and self.shared and not self.cell_type:
            self.shared[-1] += len(data)
        elif data.strip():
            self._count(len(data))

    def _filled(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.cells + self.height * self.width > MAX_CELLS:
            raise Refusal(
                f"This spreadsheet reaches row {self.height:,} and column {self.width:,}, and the limit is "
                f"{MAX_CELLS:,} cells. Delete any stray cell far from the rest, or split the file."
            )

    def _count(self, characters: int) -> None:
        self.characters += characters * self.rows * self.columns
        if self.characters > MAX_BYTES:
            raise Refusal(
                f"This spreadsheet unpacks to over {MAX_BYTES // 2**20} MB of text. Split the file."
            )


def _no_entities(*_: object) -> None:
    raise Refusal(_UNREADABLE)


def _measure(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED or len(members) > 5000:
            raise Refusal(
                f"This spreadsheet unpacks to more than {MAX_UNPACKED // 2**20} MB. Split the file."
            )
        if not {"content.xml", "xl/workbook.xml"} & set(archive.namelist()):
            raise Refusal(_UNREADABLE)
        survey = _Survey()
        for member in sorted(members, key=lambda member: "sharedstrings" not in member.filename.lower()):
            # Reading to the end also proves that the size was told truly: otherwise the checksum fails.
            with archive.open(member) as stream:
                content = stream.read(member.file_size + 1)
            if member.filename == "content.xml" or re.search(rb"<(?:\w{1,9}:)?(?:sheetData|sst)\b", content):
                parser = expat.ParserCreate()
                parser.buffer_text = True
                parser.StartElementHandler, parser.CharacterDataHandler = survey.start, survey.text
                parser.EntityDeclHandler = _no_entities
                parser.Parse(content, True)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return tidy(str(value)).strip() if value != "" else ""


def _sheets(data: bytes) -> list[tuple[str, bool, list[GridLine]]]:
    """Each one's name, whether it is hidden, and its rows."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        _measure(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        found = [
            (name, book.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in book.sheet_names
        ]
        hidden = {one.name for one in book.sheets_metadata if one.visible != SheetVisibleEnum.Visible}
    except (Refusal, KeyboardInterrupt):
        raise
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError) as error:
        raise Refusal("This spreadsheet is damaged or incomplete. Save it again.") from error
    except BaseException as error:
        # A panic in the reader's Rust is not an `Exception`.
        raise Refusal(_UNREADABLE) from error
    numbered = [(name, enumerate(([_text(v) for v in row] for row in rows), start=1)) for name, rows in found]
    return [(name, name in hidden, [row for row in rows if any(row[1])]) for name, rows in numbered]


def read(findings: Findings, data: bytes) -> None:
    sheets = [sheet for sheet in _sheets(data) if sheet[2]]
    for name, hidden, rows in sheets:
        if hidden:
            findings.doubt(
                rows[0][0], f"The sheet “{name}” is hidden in the workbook. It was read all the same."
            )
        margin = min(next(at for at, cell in enumerate(cells) if cell) for _, cells in rows)
        known = len(findings.problems)
        title = "" if re.fullmatch(r"sheet ?\d*", name, re.I) else name
        grids.read(findings, [(line, cells[margin:]) for line, cells in rows], title)
        if len(sheets) > 1:
            findings.problems[known:] = [
                Problem(p.line, f"Sheet “{name}”: {p.message}") for p in findings.problems[known:]
            ]
