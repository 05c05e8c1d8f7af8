"""F1: the keys, straight from the command list, and the manual from `docs/`."""

from collections.abc import Collection
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser

from judgescreen.gui.desk.command import MENUS, Command
from judgescreen.gui.widgets.basics import column, row
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.theme import colour, font, px
from judgescreen.resources import shipped
from judgescreen.system import key_names

FIRST_PAGES = (
    "first-evening",
    "fight",
    "powers",
    "players",
    "lookup",
    "prep",
    "exploring",
    "import",
    "forecast",
    "battle-and-hazards",
    "shatterlands",
    "wasteland",
    "scarterra",
    "files",
    "command-line",
)
OTHER_KEYS = (
    ("↑ ↓", "Select; with Shift, select more"),
    ("1 to 9", "Which member of a mob acts; or which choice to take"),
    ("Esc", "Leave the field, so that single letters work; again, cancel the pending action"),
    ("Tab, ← →, Space, Enter", "In a form: next row, move, pick, go"),
    ("? and !", "After T or /: a random target, and the lowest Luck"),
    ("=17", "In place of a die: the total"),
)


def keys_page(commands: Collection[Command]) -> str:
    """The key reference as Markdown. docs/keys.md is this same text, and a test keeps it so."""
    lines = [
        "# Keys",
        "",
        "Single letters work whenever no text field has the cursor. On a Mac, the program shows that computer's own",
        "keys here and everywhere else: ⌘/ opens this page, and no command needs Fn.",
        "",
    ]
    lines += ["| Key | Does |", "|---|---|", *(f"| {keys} | {does} |" for keys, does in OTHER_KEYS)]
    for menu in MENUS:
        keyed = [one for one in commands if one.keys and one.menu.partition("/")[0] == menu]
        if keyed:
            lines += ["", f"## {menu}", "", "| Key | Does |", "|---|---|"]
            lines += [f"| {one.keys[0]} | {one.title} |" for one in keyed]
    return "\n".join(lines) + "\n"


def _pages(commands: Collection[Command]) -> dict[str, str]:
    files = [file for file in shipped("docs").glob("*.md") if file.stem != "keys"]
    files.sort(key=lambda file: (FIRST_PAGES.index(file.stem) if file.stem in FIRST_PAGES else 99, file.stem))
    pages = {"keys": keys_page(commands)} | {file.stem: file.read_text(encoding="utf-8") for file in files}
    return {name: key_names(text) for name, text in pages.items()}


class Manual(QDialog):
    def __init__(self, commands: Collection[Command]) -> None:
        super().__init__()
        self.setWindowTitle("Keys and manual")
        self.pages = _pages(commands)
        self.contents, self.page = QListWidget(), QTextBrowser(openLinks=False)
        self.contents.setAccessibleName("Pages")
        self.contents.setFixedWidth(px(220))
        self.contents.setSpacing(3)
        self.contents.setWordWrap(True)
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self.pages.values()])
        self.contents.currentRowChanged.connect(self._show)
        self.page.setAccessibleName("Page")
        self.page.setFont(font(14))
        self.page.setSearchPaths([str(shipped("docs"))])
        self.page.document().setDefaultStyleSheet(
            f"td, th {{ padding: 4px 14px 4px 0; border-bottom: 1px solid {colour('button').name()}; }}"
            f"th {{ text-align: left; color: {colour('muted').name()}; }}"
            "table { border-collapse: collapse; } p, li { line-height: 125%; } h2 { margin-top: 20px; }"
            f"code {{ color: {colour('accent_text').name()}; }}"
        )
        self.page.anchorClicked.connect(self._follow)
        self.wanted = Entry("Find in the manual", key_names("Find (Ctrl+F)"))
        self.wanted.setFixedWidth(px(220))
        self.wanted.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.wanted.setFocus)
        parts = row(column(self.contents, self.wanted), self.page, spacing=8)
        parts.setContentsMargins(14, 14, 14, 14)
        self.setLayout(parts)
        self.resize(px(980), px(720))
        self.contents.setCurrentRow(0)

    def _show(self, index: int) -> None:
        markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
        self.page.setHtml(markdown.render(list(self.pages.values())[index]))

    def _find_next(self) -> None:
        """Further down this page, then through the others, and round to the top of this one."""
        wanted, start = self.wanted.text().strip(), self.contents.currentRow()
        found = not wanted or self.page.find(wanted)
        texts = list(self.pages.values())
        for index in (*range(start + 1, len(texts)), *range(start + 1)):
            if not found and wanted.casefold() in texts[index].casefold():
                self.contents.setCurrentRow(index)
                self._show(index)
                found = self.page.find(wanted)
        self.wanted.mark_wrong(not found)

    def _follow(self, link: QUrl) -> None:
        """Follow a link, but only to another page: the program never touches the network."""
        name = Path(link.path()).stem
        if name in self.pages and not link.scheme():
            self.contents.setCurrentRow(list(self.pages).index(name))
