"""Migration steps from format 1 for the rules that have changed since."""

from collections.abc import Iterator
from typing import Any

_EARLIER_RULINGS = {"shatterlands": {"gun-crits": "everyone"}}
"""By game, the house rules whose default has changed, with the choice that format 1 was played under."""
_EARLIER_IN_EVERY_GAME = {"battle-last-health": "also"}
_MINDLESS = ("skeleton", "zombie", "screamer")
_SPEED_DIVISORS = {"swimming": 2, "wading": 4}


def keep_rulings(tables: dict[str, Any]) -> None:
    for header in tables["campaign"].values():
        settings = header.setdefault("settings", {})
        earlier = {**_EARLIER_IN_EVERY_GAME, **_EARLIER_RULINGS.get(header["game"], {})}
        settings["house"] = {**earlier, **settings.get("house", {})}


def _people(tables: dict[str, Any]) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    for scene in tables["scene"].values():
        for who in scene.get("people", {}).values():
            yield scene, who


def type_conditions(tables: dict[str, Any]) -> None:
    """What was only in a condition's words or loose numbers becomes a duration or a figure."""
    for _, who in _people(tables):
        for condition in who.get("conditions", ()):
            if "heal" in condition.get("numbers", {}):
                condition["duration"] = {"kind": "healed", "count": condition["numbers"].pop("heal")}
                condition["effect"] = condition.get("effect", "").partition(" · until ")[0]
            if condition["key"] in _SPEED_DIVISORS:
                condition["speed_divisor"] = _SPEED_DIVISORS[condition["key"]]


def date_deaths(tables: dict[str, Any]) -> None:
    """Someone whom the Judge marked as dead had no time of death until the clock next moved."""
    for scene, who in _people(tables):
        if who.get("state") == "dead" and who["sheet"].get("died_at", 0) is None:
            who["sheet"]["died_at"] = scene["clock"]


def set_reminders_aside(tables: dict[str, Any]) -> None:
    """A reminder about people who are only in a paused fight goes to that fight."""
    for scene in tables["scene"].values():
        for reminder in list(scene.get("reminders", ())):
            targets = {str(who) for who in (reminder.get("request") or {}).get("targets", ())}
            home = next((fight for fight in scene.get("paused", ()) if targets & set(fight["seats"])), None)
            if home and not targets & set(scene["fight"]["seats"]):
                scene["reminders"].remove(reminder)
                home.setdefault("reminders", []).append(reminder)


def make_mindless_fearless(tables: dict[str, Any]) -> None:
    """Unintelligent undead never check morale, wherever they are: in play, the bestiary or an encounter."""
    if any(header["game"] != "shatterlands" for header in tables["campaign"].values()):
        return
    parts: list[Any] = [tables]
    while parts:
        part = parts.pop()
        if isinstance(part, dict) and "sheet" in part:
            if not part.get("pc") and part["name"].casefold().removesuffix("s").endswith(_MINDLESS):
                part["sheet"]["fearless"] = True
        elif isinstance(part, dict | list):
            parts += part.values() if isinstance(part, dict) else part


def list_pictures(tables: dict[str, Any]) -> None:
    """An encounter had one picture, and a room has any number."""
    for encounter in tables["encounters"].values():
        if picture := encounter.pop("picture", ""):
            encounter["pictures"] = [picture]
