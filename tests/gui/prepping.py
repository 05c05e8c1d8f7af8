"""A Judge's moves in Prep, by keys and clicks."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QTabBar


def in_prep(judge):
    judge.press("F6")
    return judge


def titles(long_list):
    """A room's is given less its key."""
    return [long_list.describe(key).title.rpartition("\t")[2].strip() for key in long_list.keys]


def tab(judge, key):
    """A panel, after a click on its tab."""
    dock = judge.window.docks.all[key]
    if not dock.in_view:
        bar = next(
            one
            for one in judge.visible(QTabBar)
            if dock.windowTitle() in map(one.tabText, range(one.count()))
        )
        index = [bar.tabText(at) for at in range(bar.count())].index(dock.windowTitle())
        judge.click_at(bar, bar.tabRect(index).center())
    return judge.panel(key)


def click_row(judge, long_list, title, button=False, modifiers=Qt.KeyboardModifier.NoModifier):
    for key, dock in judge.window.docks.all.items():
        if dock.isAncestorOf(long_list):
            tab(judge, key)
    row = titles(long_list).index(title)
    long_list.scrollTo(long_list.model().index(row, 0))
    place = long_list.place_of(long_list.keys[row])
    point = QPoint(place.right() - 12 if button else 40, place.center().y())
    judge.click_at(long_list.viewport(), point, modifiers)


def dialog(judge):
    """The open one, given the keyboard as a window manager would."""
    (shown,) = [one for one in judge.window.findChildren(QDialog) if one.isVisible()]
    QTest.qWaitForWindowActive(shown)
    judge.settle()
    return shown


def back(judge):
    assert not any(one.isVisible() for one in judge.window.findChildren(QDialog))
    judge.window.activateWindow()
    QTest.qWaitForWindowActive(judge.window)
    judge.settle()


def menu(judge, key):
    judge.window.commands.actions[key].trigger()
    judge.settle()


def pick(judge, menu, label):
    menu.setFocus()
    wanted = [option.label for option in menu.options].index(label)
    judge.press("Space", "Home", *["Down"] * wanted, "Return")


def drop_on(widget, point, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    try:
        entering = QDragEnterEvent(QPointF(point), *how)
    except TypeError:  # The oldest Qt that we support takes only whole pixels, which the newest deprecates.
        entering = QDragEnterEvent(point, *how)
    QApplication.sendEvent(widget, entering)
    QApplication.sendEvent(widget, QDropEvent(QPointF(point), *how))


def drop(judge, panel, *paths):
    drop_on(judge.panel(panel), QPoint(20, 20), *paths)
    judge.settle()


def encounter(judge):
    return next(one for one in judge.desk.world.library.encounters if one.id == judge.desk.encounter_id)


def creature(judge, name):
    return next(one for one in judge.desk.world.library.bestiary if one.name == name)
