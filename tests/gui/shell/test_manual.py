from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from judgescreen.gui.shell.manual import Manual


def test_finding_goes_on_to_the_page_that_has_the_words(demo):
    demo.press("F1")
    manual = demo.visible(Manual)[0]
    QTest.keyClicks(manual.wanted, "ambidextrous")
    QTest.keyClick(manual.wanted, Qt.Key.Key_Return)
    assert manual.page.textCursor().selectedText() == "Ambidextrous"
    assert manual.contents.currentRow() > 0
    QTest.keyClicks(manual.wanted, "zzz")
    QTest.keyClick(manual.wanted, Qt.Key.Key_Return)
    assert manual.wanted.property("wrong") and manual.isVisible()
