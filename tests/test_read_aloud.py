"""Read-aloud text loses a column's line breaks, and nothing else, and comes a page at a time."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgescreen.player_view.handouts import PAGE_LETTERS, pages_of, unbroken


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        (
            "The stair ends at a door of ham-\nmered tin. Someone has written\n"
            "KEEP OUT on it in soot, and then\nleft.\nA rat watches you.",
            [
                "The stair ends at a door of hammered tin. Someone has written KEEP OUT on it in soot, and then left.",
                "A rat watches you.",
            ],
        ),
        (
            "One for the gate,\nTwo for the well,\nThree for the bell.",
            ["One for the gate,", "Two for the well,", "Three for the bell."],
        ),
        (
            "On the table you find what is\nleft of a meal for three people:\n- a cup\n- a knife",
            ["On the table you find what is left of a meal for three people:", "- a cup", "- a knife"],
        ),
        ("It is dark\r\nand cold.\r\n\r\nIt smells.", ["It is dark and cold.", "It smells."]),
        ("", []),
    ],
)
def test_only_a_columns_line_breaks_are_mended(text, paragraphs):
    assert unbroken(text) == paragraphs


@given(
    st.lists(st.sampled_from(["dust ", "falls. ", "“Go!” ", "\n", "\n\n", "Ash ", "x" * 500]), max_size=300)
)
def test_pages_hold_every_letter_and_none_is_too_long(parts):
    text = "".join(parts)
    pages = pages_of(text)
    assert "".join("".join(pages).split()) == "".join(text.split())
    assert all(len(page) <= PAGE_LETTERS for page in pages)


def test_pages_break_between_sentences():
    pages = pages_of("The corridor runs on into the dark, and water drips from its roof. " * 20)
    assert len(pages) == 4 and all(page.endswith("roof.") for page in pages)
