"""An adventure as one file to share: a zip of `adventure.json` and its pictures. docs/files.md has the format.

It may come from anyone. It is measured before it is unpacked, and no name in it is ever used as a path.
"""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Generic

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from judgescreen.core.engine.play import Ruleset
from judgescreen.core.model.adventure import Adventure
from judgescreen.core.model.combatant import S
from judgescreen.core.model.encounter import Creature, Encounter
from judgescreen.core.model.tables import Table
from judgescreen.core.prep import encounters
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.exchange.records import MAX_RECORDS, MAX_ROWS, check_rooms

SUFFIX = "adventure"
FORMAT = 1
MAX_UNPACKED = 500 * 10**6
MAX_ENTRIES = 2000
MAX_TEXT = 50 * 10**6
MAX_PICTURE = 20 * 2**20
_CONTENTS, _PICTURES = "adventure.json", "pictures/"
_APPLICATION = "judgescreen adventure"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class Pack(Struct, Generic[S], frozen=True, kw_only=True):
    application: str = _APPLICATION
    format: int = FORMAT
    game: str
    adventure: Adventure
    rooms: tuple[Encounter[S], ...] = ()
    creatures: tuple[Creature[S], ...] = ()
    """Those of the bestiary that its tables name. A room holds its own."""
    tables: tuple[Table, ...] = ()

    @property
    def pictures(self) -> list[str]:
        creatures = [*self.creatures, *(group.creature for room in self.rooms for group in room.groups)]
        names = [*self.adventure.pictures, *(name for room in self.rooms for name in room.pictures)]
        return list(dict.fromkeys(filter(None, names + [one.face.portrait for one in creatures])))


class _Header(Struct):
    application: str
    format: int
    game: str
    rooms: list[Raw] = []


def with_pictures(thing: S, names: Mapping[str, str]) -> S:
    """With its pictures renamed, and without those that have no new name."""
    if isinstance(thing, Creature):
        return replace(thing, face=replace(thing.face, portrait=names.get(thing.face.portrait, "")))
    if isinstance(thing, Encounter):
        groups = tuple(replace(one, creature=with_pictures(one.creature, names)) for one in thing.groups)
        return replace(
            thing, groups=groups, pictures=tuple(names[one] for one in thing.pictures if one in names)
        )
    if isinstance(thing, Adventure):
        maps = tuple(replace(one, picture=names[one.picture]) for one in thing.maps if one.picture in names)
        handouts = tuple(replace(one, picture=names.get(one.picture, "")) for one in thing.handouts)
        return replace(thing, maps=maps, handouts=handouts)
    return thing


def write(pack: Pack, path_of: Callable[[str], Path]) -> bytes:
    paths = {name: path_of(name) for name in pack.pictures}
    if lost := [path.name for path in paths.values() if not path.is_file()]:
        raise Refusal(f"The picture {lost[0]} is missing. Put it back, or remove it from the adventure.")
    _check_measures([path.stat().st_size for path in paths.values()] + [0])
    names = {name: f"{number} {path.name}" for number, (name, path) in enumerate(paths.items(), start=1)}
    pack = replace(
        pack,
        adventure=with_pictures(pack.adventure, names),
        rooms=tuple(with_pictures(one, names) for one in pack.rooms),
        creatures=tuple(with_pictures(one, names) for one in pack.creatures),
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w", strict_timestamps=False) as archive:
        archive.writestr(
            _CONTENTS, msgspec.json.format(msgspec.json.encode(pack), indent=1), zipfile.ZIP_DEFLATED
        )
        for name, path in paths.items():
            archive.write(path, _PICTURES + names[name])
    return data.getvalue()


def is_one(path: Path) -> bool:
    """By its suffix, so that a damaged one is called that; or by what is in it, if mail has renamed it."""
    if path.suffix.lower() == f".{SUFFIX}":
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return _root(archive) + _CONTENTS in archive.namelist()
    except (OSError, *_DAMAGE):
        return False


def _root(archive: zipfile.ZipFile) -> str:
    """One that was unpacked, edited and zipped again is usually inside a folder."""
    found = [name for name in archive.namelist() if name.rpartition("/")[2] == _CONTENTS]
    return min(found, key=len, default="").removesuffix(_CONTENTS)


def _check_measures(sizes: list[int]) -> None:
    if len(sizes) > MAX_ENTRIES:
        raise Refusal(
            f"An adventure file may have {MAX_ENTRIES:,} entries at most, and this has {len(sizes):,}."
        )
    if sum(sizes) > MAX_UNPACKED:
        raise Refusal(
            f"An adventure file may unpack to {MAX_UNPACKED // 10**6} MB at most, "
            f"and this comes to {sum(sizes) // 10**6:,} MB."
        )


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            _check_measures([entry.file_size for entry in archive.infolist()])
            yield archive
    except Refusal:
        raise
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror or error}.") from None
    except (msgspec.DecodeError, *_DAMAGE) as error:
        raise Refusal(
            f"{path.name} is cut short, damaged or not an adventure file: {str(error)[:200]}."
        ) from None


def _entry(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    if name not in archive.namelist():
        raise Refusal(f"The adventure file has no {name[:100]}.")
    entry = archive.getinfo(name)
    # Only these two are unpacked piece by piece, and so stop at the size that the entry claims.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(f"{name[:100]} is packed in an unusual way. Share the adventure again.")
    if entry.file_size > limit:
        raise Refusal(f"{name[:100]} is too large: it may be {limit // 10**6} MB at most.")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def read(path: Path, rules: Ruleset) -> Pack:
    """One that was written for another game keeps its own `game`, and its creatures get plain sheets."""
    with _opened(path) as archive:
        text = _entry(archive, _root(archive) + _CONTENTS, MAX_TEXT).removeprefix(b"\xef\xbb\xbf")
        header = msgspec.json.decode(text, type=_Header)
        if header.application != _APPLICATION:
            raise Refusal(f"{path.name} is not a Judge's Screen adventure.")
        if header.format > FORMAT:
            raise Refusal(f"{path.name} is from a newer Judge's Screen. Update the program to import it.")
        check_rooms(len(header.rooms))
        sheet = rules.sheet_type if header.game == rules.key else object
        pack: Pack = msgspec.json.decode(text, type=Pack[sheet])  # type: ignore[valid-type]
    _check(pack := pack if header.game == rules.key else _with_plain_sheets(pack, rules), rules)
    return pack


def _with_plain_sheets(pack: Pack, rules: Ruleset) -> Pack:
    def plain(creature: Creature) -> Creature:
        return replace(creature, sheet=rules.new_sheet(None, False, creature.name))

    rooms = [
        replace(
            room, groups=tuple(replace(one, creature=plain(one.creature), health=()) for one in room.groups)
        )
        for room in pack.rooms
    ]
    return replace(pack, rooms=tuple(rooms), creatures=tuple(map(plain, pack.creatures)))


def _check(pack: Pack, rules: Ruleset) -> None:
    if (
        len(pack.creatures) + len(pack.tables) > MAX_RECORDS
        or sum(len(one.rows) for one in pack.tables) > MAX_ROWS
    ):
        raise Refusal(f"An import may hold {MAX_RECORDS:,} records and {MAX_ROWS:,} rows of tables at most.")
    try:
        msgspec.msgpack.encode(pack)  # As undo will.
    except OverflowError:
        raise Refusal("A number in the adventure is far too large.") from None
    for room in pack.rooms:
        with _blaming(room.title):
            encounters.check_groups(rules, room.groups)
    for creature in pack.creatures:
        with _blaming(creature.name):
            rules.check_sheet(creature.sheet)
    for table in pack.tables:
        with _blaming(table.name):
            for dice in [
                table.dice,
                *(text for row in table.rows for one in row.effects for text in (one.dice, one.rounds)),
            ]:
                parse(dice or "1")


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"In {name[:80]}: {refusal}") from None


def pictures(path: Path, names: list[str]) -> Iterator[tuple[str, bytes]]:
    """Each that the file has, one at a time."""
    with _opened(path) as archive:
        held, folder = set(archive.namelist()), _root(archive) + _PICTURES
        for name in names:
            if folder + name in held:
                yield name, _entry(archive, folder + name, MAX_PICTURE)


def missing_pictures(path: Path, pack: Pack) -> list[str]:
    with _opened(path) as archive:
        held, folder = set(archive.namelist()), _root(archive) + _PICTURES
    return [name for name in pack.pictures if folder + name not in held]
