"""PDFs go through the same reader as text."""

import pytest

from judgescreen.errors import Refusal
from tests.exchange.pdf_pages import MODULE, in_columns, pdf
from tests.support import SAMPLES, read_file, read_json

ORDERS = {
    "by column": list,
    "line by line across both": lambda body: sorted(body, key=lambda piece: -piece[1]),
    "second column first": lambda body: sorted(body, key=lambda piece: -piece[0]),
}


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "book.pdf").write_bytes(data)
        return tmp_path / "book.pdf"

    return save


@pytest.mark.parametrize("depth", [7, 11, 24])
@pytest.mark.parametrize("order", ORDERS)
def test_a_module_in_two_columns_reads_as_its_text_does(saved, order, depth):
    broken = MODULE.replace("or bite +0\nmelee (1d3)", "or bite +0 me-\nlee (1d3)")
    pages = in_columns(broken, depth, ORDERS[order])
    if len(pages) == 1:
        pages[0].pop(0)  # On a lone page nothing shows that it is a running head.
    assert read_json(saved(pdf(pages))) == read_json(SAMPLES / "module.txt")


def test_large_type_is_a_heading_and_italics_are_read_aloud(saved):
    page = [
        (200, 740, "The Salt Mine", 20),
        (54, 700, "Area 1: Shaft", 13),
        (54, 686, "The winch is rotten, and will drop anyone who trusts their weight to it."),
        (54, 675, "A rope hangs down into the dark, and something", 9, "I"),
        (54, 664, "far below is tugging on it.", 9, "I"),
    ]
    (adventure,) = read_file(saved(pdf([page]))).adventures
    (room,) = adventure.rooms
    assert (adventure.name, room.name) == ("The Salt Mine", "Shaft")
    assert room.read_aloud == "A rope hangs down into the dark, and something far below is tugging on it."
    assert room.notes.startswith("The winch")


def test_the_cells_of_a_wide_table_are_not_columns_of_text(saved):
    rows = [
        ("d4", "Find", "What it is good for"),
        *((str(n), f"Tool {'abcd'[n - 1]}", "It opens any rusted hatch") for n in (1, 2, 3, 4)),
    ]
    page = [
        (x, 700 - 11 * at, cell)
        for at, row in enumerate(rows)
        for x, cell in zip((54, 90, 300), row, strict=True)
    ]
    (table,) = read_file(saved(pdf([page]))).tables
    assert table.dice == "1d4" and table.rows[3].text == "Tool d It opens any rusted hatch"


def test_problems_name_their_page_and_pages_with_no_text_are_listed(saved):
    empty, odd = read_file(saved(pdf([[], [(54, 500, "Grub: Init +1; AC 12; hp 7; Slime 4.")]]))).problems
    assert "No text is on page 1" in empty.message and odd.message.startswith("Page 2: ")


def test_a_password_that_only_forbids_editing_is_no_bar(saved):
    assert read_file(saved(pdf([[(54, 500, "Grub: AC 12; hp 7")]], password=""))).creatures[0].ac == 12


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: pdf([[], []]), "scan"),
        (lambda: pdf(in_columns(MODULE), password="open sesame"), "locked"),
        (lambda: pdf([[]] * 601), "601 pages, and the limit is 600"),
        (lambda: pdf(in_columns(MODULE))[:900], "damaged"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(saved, data, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(saved(data()))


def test_a_file_past_the_size_limit_is_refused(saved):
    path = saved(pdf(in_columns(MODULE)))
    with path.open("r+b") as file:
        file.truncate(200 * 2**20 + 1)
    with pytest.raises(Refusal, match="200 MB"):
        read_file(path)


def test_progress_is_told_and_can_stop_the_reading(saved):
    told = []

    def progress(page, pages):
        told.append((page, pages))
        if page == 2:
            raise Refusal("Enough.")

    with pytest.raises(Refusal, match="Enough"):
        read_file(saved(pdf(in_columns(MODULE))), progress)
    assert told == [(1, 3), (2, 3)]


def test_a_title_that_wraps_and_a_line_that_is_drawn_twice(saved):
    twice = (54, 664, "A rope hangs down into the dark, and something", 9, "I")
    page = [
        (54, 740, "The Salt Mine of", 20),
        (54, 717, "Gannet Rock", 20),
        (54, 680, "Area 1: Shaft", 13),
        twice,
        (54, 674, *twice[2:]),
        (54, 663, "far below is tugging on it.", 9, "I"),
    ]
    (adventure,) = read_file(saved(pdf([page]))).adventures
    assert adventure.name == "The Salt Mine of Gannet Rock"
    assert adventure.rooms[0].read_aloud == f"{twice[2]} far below is tugging on it."
