"""A campaign as TinyDB tables, and back. docs/files.md describes the format."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct
from tinydb import TinyDB

from judgescreen.core.model.library import Campaign, Library, LogLine
from judgescreen.core.model.scene import Scene
from judgescreen.errors import Refusal
from judgescreen.games import load_game
from judgescreen.storage import migrations
from judgescreen.storage.atomic import MAX_BYTES, AtomicStorage, encode
from judgescreen.storage.integrity import check_integrity

APPLICATION = "judgescreen"
LIBRARY_LISTS = ("bestiary", "encounters", "tables", "traps", "battles")
"""The library's lists, a TinyDB table each."""
PAGE_LINES = 500


class Unreadable(Refusal):
    """A file that is not a campaign that we can open, and that must therefore be left as it is."""


class _Page(Struct):
    lines: tuple[LogLine, ...]


def read_campaign(path: Path) -> Campaign:
    try:
        return _read(path)
    except FileNotFoundError:
        raise Unreadable(f"There is no file {path}.") from None
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror or error}.") from None
    except Unreadable:
        raise
    except (msgspec.ValidationError, Refusal) as error:
        raise Unreadable(f"{path.name} is damaged: {str(error).rstrip('.')}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(f"{path.name} is cut short, damaged or not a campaign ({error}).") from None


def _read(path: Path) -> Campaign:
    size = path.stat().st_size
    if not path.is_file():
        raise Unreadable(f"{path} is a folder or a device, not a campaign file.")
    if not size:
        raise Unreadable(f"{path.name} is empty.")
    if size > MAX_BYTES:
        raise Unreadable(f"{path.name} is larger than a campaign may be, {MAX_BYTES // 10**6} MB.")
    database = TinyDB(path, storage=AtomicStorage)
    tables: Any = database.storage.read()
    migrations.migrate(tables, _version(path, tables))
    for name in ("scene", "log", *LIBRARY_LISTS):
        if not _is_table(tables.get(name)):
            raise Refusal(f"its “{name}” table is missing or is not a table of numbered documents")
    header = database.table("campaign").all()[0]
    rules = load_game(str(header.get("game")))
    scenes = database.table("scene").all()
    if len(scenes) != 1:
        raise Refusal("its “scene” table must hold one document")
    shelves = {name: database.table(name).all() for name in LIBRARY_LISTS}
    sheet = rules.sheet_type
    campaign: Campaign = Campaign(
        rules.key,
        msgspec.convert(scenes[0], Scene[sheet], str_keys=True),  # type: ignore[valid-type]
        msgspec.convert({**header, **shelves}, Library[sheet], str_keys=True),  # type: ignore[valid-type]
        tuple(line for page in database.table("log") for line in msgspec.convert(page, _Page).lines),
    )
    check_integrity(campaign)
    return campaign


def _is_table(table: Any) -> bool:
    return isinstance(table, dict) and all(
        key.isdecimal() and len(key) < 10 and isinstance(document, dict) for key, document in table.items()
    )


def _version(path: Path, tables: Any) -> int:
    table = tables.get("campaign") if isinstance(tables, dict) else None
    header: dict[str, Any] = next(iter(table.values()), {}) if table and _is_table(table) else {}
    version = header.get("format")
    if header.get("application") != APPLICATION:
        raise Unreadable(f"{path.name} is not a Judge's Screen campaign.")
    if type(version) is not int or version < 1:
        raise Refusal("it has no format version")
    if version > migrations.FORMAT:
        raise Unreadable(
            f"{path.name} is in format {version}, from a newer Judge's Screen; "
            f"this one reads up to format {migrations.FORMAT}. Update the program to open it."
        )
    return version


class CampaignWriter:
    """Writes every table in one go. Encoding holds the GIL, so the bytes of what is unchanged are kept."""

    def __init__(self) -> None:
        self._kept: dict[object, tuple[object, Raw]] = {}

    def write(self, path: Path, campaign: Campaign) -> None:
        library = campaign.library
        header = {
            "application": APPLICATION,
            "format": migrations.FORMAT,
            "game": campaign.game,
            **{
                name: getattr(library, name)
                for name in library.__struct_fields__
                if name not in LIBRARY_LISTS
            },
        }
        tables: dict[str, Any] = {
            "campaign": {1: Raw(encode(header))},
            "scene": {1: Raw(encode(campaign.scene))},
        }
        for name in LIBRARY_LISTS:
            shelf = getattr(library, name)
            tables[name] = self._encoded(name, shelf, dict(enumerate(shelf, start=1)))
        tables["log"] = {}
        for page, start in enumerate(range(0, len(campaign.log), PAGE_LINES), start=1):
            lines = campaign.log[start : start + PAGE_LINES]
            # The log changes only at its end, so a page with the same last line is the same page.
            tables["log"][page] = self._encoded(page, lines[-1], _Page(lines))
        TinyDB(path, storage=AtomicStorage).storage.write(tables)

    def _encoded(self, key: object, witness: object, value: object) -> Raw:
        kept = self._kept.get(key)  # Read once: a backup may be using this writer too.
        if kept is None or kept[0] is not witness:
            kept = self._kept[key] = (witness, Raw(encode(value)))
        return kept[1]


def write_new(path: Path, campaign: Campaign) -> None:
    """Never over an existing file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() or path.is_symlink():
            raise Refusal(f"{path} already exists. Choose another name.")
        CampaignWriter().write(path, campaign)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror or error}.") from None
