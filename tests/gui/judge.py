"""A Judge at the keyboard: every method presses real keys or clicks a real widget."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QTabBar, QWidget

from judgescreen.gui.widgets.basics import Button, Line, Text
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.fields import OddsBox
from judgescreen.gui.widgets.marked_text import MarkedText


class Loaded(Random):
    """Dice for the app: given as (face, sides), and then seeded ones."""

    def __init__(self):
        super().__init__(1)
        self.coming = []

    def random(self):
        if not self.coming:
            return super().random()
        face, sides = self.coming.pop(0)
        return (face - 0.5) / sides


class Judge:
    def __init__(self, window):
        self.window, self.desk = window, window.desk
        self.presses = 0
        self.desk.workspace.generator = Loaded()
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        self.settle()

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()
        # A slow panel is built a moment after the window is first painted.
        for _ in range(1000):
            if not any(dock.in_view and not dock.built for dock in self.window.docks.all.values()):
                break
            QTest.qWait(5)

    def app_rolls(self, *dice):
        self.desk.workspace.generator = Loaded()
        self.desk.workspace.generator.coming = list(dice)

    def press(self, *keys):
        """Such as "N", "Ctrl+Z", "Esc", "Down"."""
        for name in keys:
            combination = QKeySequence(name)[0]
            self._key(combination.key(), combination.keyboardModifiers())

    def type(self, text):
        """A newline is Enter."""
        for character in text:
            if character == "\t":
                self._key(Qt.Key.Key_Tab)
            elif character == "\n":
                self._key(Qt.Key.Key_Return)
            elif character.isascii():
                self._key(
                    character,
                    Qt.KeyboardModifier.ShiftModifier
                    if character.isupper()
                    else Qt.KeyboardModifier.NoModifier,
                )
            else:
                QApplication.focusWidget().insert(character)

    def _key(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        self.presses += 1
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifiers)
        self.settle()

    def hold(self, name, repeats=20):
        """A key that is kept down, as the system repeats it."""
        combination = QKeySequence(name)[0]
        key, modifiers = combination.key(), combination.keyboardModifiers()
        text = name.lower() if len(name) == 1 else ""
        for repeat in (False, *[True] * repeats):
            QTest.simulateEvent(QApplication.focusWidget() or self.window, True, key, modifiers, text, repeat)
            self.settle()
        QTest.keyRelease(QApplication.focusWidget() or self.window, key, modifiers)
        self.settle()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def visible(self, kind=QWidget, within=None):
        """What is really on screen: not hidden, and not behind another tab."""
        behind = [dock for dock in self.window.docks.all.values() if not dock.in_view]
        found = (within or self.window).findChildren(kind)
        return [
            one for one in found if one.isVisible() and not any(dock.isAncestorOf(one) for dock in behind)
        ]

    def click(self, words, within=None):
        """The first button, chip or tab whose words start so."""
        for button in self.visible(Button, within):
            if (button.words or button.accessibleName()).startswith(words):
                return self.click_at(button, button.rect().center())
        for chips in self.visible(Chips, within):
            if any(one.label.startswith(words) for one in chips.options):
                if not any(one.label.startswith(words) for one in chips.shown):
                    self.click_at(chips, chips.place_of("More").center())
                return self.click_at(chips, chips.place_of(words).center())
        for text in self.visible(MarkedText, within):
            if any(
                one.act and one.text.startswith(words) for paragraph in text.paragraphs for one in paragraph
            ):
                return self.click_at(text, text.place_of(words).center())
        for tabs in self.visible(QTabBar, within):
            for index in range(tabs.count()):
                if tabs.tabText(index).startswith(words):
                    return self.click_at(tabs, tabs.tabRect(index).center())
        raise AssertionError(f"nothing to click says {words!r}")

    def click_at(self, widget, point, modifiers=Qt.KeyboardModifier.NoModifier):
        if isinstance(widget, QAbstractScrollArea):
            widget = widget.viewport()
        elif isinstance(widget, Chips) and (chip := widget.childAt(point)):
            widget, point = chip, chip.mapFromParent(point)
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, modifiers, point)
        self.settle()

    def field(self, name, within=None):
        return next(
            one
            for one in self.visible(QWidget, within)
            if one.accessibleName() == name and one.focusPolicy() != Qt.FocusPolicy.NoFocus
        )

    def fill(self, name, text, within=None):
        """Overtype the field of that accessible name, and Tab away."""
        field = self.field(name, within)
        field.setFocus()
        self.press("Ctrl+A", "Backspace")
        self.type(text)
        self.press("Tab")

    def panel(self, key):
        return self.window.docks.all[key].panel

    def reads(self, key=None):
        """The words of a panel, or of the whole window."""
        within = self.panel(key) if key else None
        return "\n".join(
            one.text() for kind in (Line, Text, OddsBox, MarkedText) for one in self.visible(kind, within)
        )

    def select(self, *labels):
        order = self.panel("initiative").order
        for index, label in enumerate(labels):
            modifiers = Qt.KeyboardModifier.ControlModifier if index else Qt.KeyboardModifier.NoModifier
            self.click_at(order, order.place_of(self.who(label).id).center(), modifiers)

    def who(self, label):
        return next(who for who in self.desk.scene.people.values() if who.label == label)

    @property
    def order(self):
        return [who.label for who in self.desk.scene.fighters]

    @property
    def acting(self):
        return self.desk.scene.actor.label

    @property
    def message(self):
        return self.window.toast.message if self.window.toast.isVisible() else ""

    @property
    def log(self):
        return "\n".join(line.text for line in self.desk.workspace.log)

    @property
    def players_see(self):
        return self.window.display.window.view

    def screenshot(self, path):
        self.settle()
        self.window.grab().save(str(path))
