"""Reading a campaign file, and writing a new one. docs/files.md describes the format."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from tinydb import TinyDB

from judgescreen import system
from judgescreen.core.model.library import Campaign, Library, LogLine
from judgescreen.core.model.scene import Scene
from judgescreen.errors import Refusal
from judgescreen.games import load_game
from judgescreen.storage import migrations
from judgescreen.storage.atomic import MAX_BYTES
from judgescreen.storage.database import APPLICATION, LATER_LISTS, LIBRARY_LISTS, CampaignDatabase, OneWrite
from judgescreen.storage.integrity import check_integrity


class Unreadable(Refusal):
    """A file that is not a campaign that we can open, and that must therefore be left as it is."""


class _Page(Struct):
    lines: tuple[LogLine, ...]


def is_campaign(path: Path) -> bool:
    """Whether it claims to be one, damaged or not."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                is_json = file.peek(64).lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{")
                claim = rb'"application"\s*:\s*"%b"' % APPLICATION.encode()
                return is_json and bool(re.search(claim, file.read(MAX_BYTES)))
    return False


def read_campaign(path: Path) -> Campaign:
    try:
        return system.patiently(lambda: _read(path))
    except FileNotFoundError:
        raise Unreadable(f"There is no file {path}.") from None
    except OSError as error:
        hint = " Another program may have it open." if system.may_be_held_open(error) else ""
        raise Unreadable(f"Cannot read {path}: {error.strerror or error}.{hint}") from None
    except Unreadable:
        raise
    except (msgspec.ValidationError, Refusal) as error:
        raise Unreadable(f"{path.name} is damaged: {str(error).rstrip('.')}.") from None
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"{path.name} is cut short, damaged or not a campaign ({error}).") from None


def _read(path: Path) -> Campaign:
    size = path.stat().st_size
    if not path.is_file():
        raise Unreadable(f"{path} is a folder or a device, not a campaign file.")
    if not size:
        raise Unreadable(f"{path.name} is empty.")
    if size > MAX_BYTES:
        raise Unreadable(f"{path.name} is larger than a campaign may be, {MAX_BYTES // 10**6} MB.")
    file = OneWrite()
    database = TinyDB(path, storage=file)
    file.load()
    tables = file.tables
    version = _version(path, tables)
    migrations.migrate(tables, version)
    for name in LATER_LISTS:
        tables.setdefault(name, {})
    for name in ("scene", "log", *LIBRARY_LISTS):
        if not _is_table(tables.get(name)):
            raise Refusal(f"its “{name}” table is missing or is not a table of numbered documents")
    header = database.table("campaign").all()[0]
    rules = load_game(str(header.get("game")))
    scenes = database.table("scene").all()
    if len(scenes) != 1:
        raise Refusal("its “scene” table must hold one document")
    lists = {name: database.table(name).all() for name in LIBRARY_LISTS}
    sheet = rules.sheet_type
    campaign: Campaign = Campaign(
        rules.key,
        msgspec.convert(scenes[0], Scene[sheet], str_keys=True),  # type: ignore[valid-type]
        msgspec.convert({**header, **lists}, Library[sheet], str_keys=True),  # type: ignore[valid-type]
        tuple(line for page in database.table("log") for line in msgspec.convert(page, _Page).lines),
        version,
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


def write_new(path: Path, campaign: Campaign) -> None:
    """Write a campaign to a new file, and never over an existing one."""
    if system.WINDOWS and system.names_a_device(path.name):
        raise Refusal(
            f"Windows keeps the name “{path.name.partition('.')[0]}” for a device. Choose another name."
        )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() or path.is_symlink():
            raise Refusal(f"{path} already exists. Choose another name.")
        CampaignDatabase(path).save(campaign)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror or error}.") from None
