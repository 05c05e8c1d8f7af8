"""The Judge's notes, wherever they are kept, so that undo can leave them as they are.

A note's address is a string that names its place, such as `person 12`. A new kind of note is added here twice:
where it is read, and where it is written.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.core.model.library import Library
from judgescreen.core.model.scene import Scene

Notes = Mapping[str, str]
"""Texts by their addresses."""


def differing_notes(ours: tuple[Scene, Library], theirs: tuple[Scene, Library]) -> Notes:
    """Our text of each note that both have, and that reads differently there."""
    (our_scene, our_library), (their_scene, their_library) = ours, theirs
    our_notes = _scene_notes(our_scene) | _library_notes(our_library, their_library)
    their_notes = _scene_notes(their_scene) | _library_notes(their_library, our_library)
    return {address: text for address, text in our_notes.items() if their_notes.get(address, text) != text}


def _scene_notes(scene: Scene) -> dict[str, str]:
    notes = {f"person {who.id}": who.notes for who in scene.people.values()}
    return notes | {"fight": scene.fight.notes, "fight aloud": scene.fight.read_aloud}


def _library_notes(library: Library, other: Library) -> dict[str, str]:
    """A list that both libraries share is skipped, so that play costs the same in a large campaign."""
    notes = {"scratchpad": library.scratchpad}
    if library.bestiary is not other.bestiary:
        notes |= {f"creature {one.id}": one.notes for one in library.bestiary}
    if library.adventures is not other.adventures:
        notes |= {f"adventure {one.id}": one.notes for one in library.adventures}
    if library.encounters is not other.encounters:
        for one in library.encounters:
            notes |= {f"encounter {one.id}": one.notes, f"encounter {one.id} aloud": one.read_aloud}
            notes[f"encounter {one.id} treasure"] = one.treasure
            notes |= {_group_address(one, at): group.creature.notes for at, group in enumerate(one.groups)}
    return notes


def _group_address(encounter: Encounter, index: int) -> str:
    return f"encounter {encounter.id} group {index} {encounter.groups[index].creature.name}"


def write_notes(scene: Scene, library: Library, notes: Notes) -> Library:
    """Write them into the scene, and return the library with the rest."""
    fight = scene.fight
    fight.notes, fight.read_aloud = (
        notes.get("fight", fight.notes),
        notes.get("fight aloud", fight.read_aloud),
    )
    for who in scene.people.values():
        who.notes = notes.get(f"person {who.id}", who.notes)
    if "scratchpad" in notes:
        library = replace(library, scratchpad=notes["scratchpad"])
    if any(address.startswith("creature") for address in notes):
        bestiary = (_noted(one, notes.get(f"creature {one.id}")) for one in library.bestiary)
        library = replace(library, bestiary=tuple(bestiary))
    if any(address.startswith("adventure") for address in notes):
        adventures = (
            replace(one, notes=notes.get(f"adventure {one.id}", one.notes)) for one in library.adventures
        )
        library = replace(library, adventures=tuple(adventures))
    if any(address.startswith("encounter") for address in notes):
        library = replace(
            library, encounters=tuple(_noted_encounter(one, notes) for one in library.encounters)
        )
    return library


def _noted(creature: Creature, text: str | None) -> Creature:
    return creature if text is None else replace(creature, notes=text)


def _noted_encounter(encounter: Encounter, notes: Notes) -> Encounter:
    groups: list[Group] = [
        replace(group, creature=_noted(group.creature, notes.get(_group_address(encounter, at))))
        for at, group in enumerate(encounter.groups)
    ]
    written = replace(
        encounter,
        notes=notes.get(f"encounter {encounter.id}", encounter.notes),
        read_aloud=notes.get(f"encounter {encounter.id} aloud", encounter.read_aloud),
        treasure=notes.get(f"encounter {encounter.id} treasure", encounter.treasure),
        groups=tuple(groups),
    )
    return encounter if written == encounter else written
