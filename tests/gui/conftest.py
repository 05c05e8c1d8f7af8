import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from judgescreen.core.model.library import Campaign
from judgescreen.demos import demo_campaign, new_campaign
from judgescreen.gui.shell.app import Launch, open_window
from judgescreen.storage.format import write_new
from tests.gui.judge import Judge


@pytest.fixture(autouse=True)
def maps_open_at_once(monkeypatch):
    """However busy the computer is."""
    monkeypatch.setattr("judgescreen.gui.desk.fog._PATIENCE", 30)


@pytest.fixture
def start(qtbot, tmp_path):
    """`start()` opens an empty campaign; or give `demo=True`, a `play` set up by a test, or a `path`."""
    windows = []

    def start(
        game="shatterlands", *, demo=False, play=None, path=None, bare=False, size=(1366, 768), **wishes
    ):
        if path is None and not bare:
            path = tmp_path / f"campaign {len(windows)}.json"
            if play:
                write_new(path, Campaign(play.rules.key, play.scene, play.library))
            else:
                write_new(path, demo_campaign(game) if demo else new_campaign(game, "Test"))
        windows.append(open_window(Launch(path, size=size, **wishes)))
        return Judge(windows[-1])

    yield start
    for window in windows:
        window.close()
        window.display.window.deleteLater()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def judge(start):
    return start()


@pytest.fixture
def demo(start):
    """The Shatterlands demo: round 3, Selka's turn, Raider 2 selected."""
    return start(demo=True)
