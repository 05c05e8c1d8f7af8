"""A campaign from release 1 goes on under the rulings that it was played with."""

import json
from pathlib import Path

import pytest

from judgescreen.battle.rulings import LAST_HEALTH
from judgescreen.core.model.combatant import Duration
from judgescreen.demos import demo_campaign
from judgescreen.games.shatterlands.house import GUN_CRITS
from judgescreen.storage.format import Unreadable, read_campaign

RELEASED = Path(__file__).parent / "format-1"


def opened(tmp_path, change, game="shatterlands"):
    tables = json.loads((RELEASED / f"{game}.json").read_bytes())
    change(tables["scene"]["1"])
    (tmp_path / "c.json").write_text(json.dumps(tables))
    return read_campaign(tmp_path / "c.json")


def first_of(scene):
    return next(iter(scene["people"].values()))


def test_an_old_campaign_keeps_its_crit_tables_and_a_new_one_has_the_default():
    assert GUN_CRITS.value(read_campaign(RELEASED / "shatterlands.json").library.settings) == "everyone"
    assert GUN_CRITS.value(demo_campaign("shatterlands").library.settings) == "levelled"


def test_injuries_water_and_undated_deaths_carry_over(tmp_path):
    knee = {"key": "injury", "name": "Injury", "effect": "−10 ft · until 4 hp heal", "numbers": {"heal": 4}}
    conditions = [knee, {"key": "wading", "name": "Wading"}]
    scene = opened(tmp_path, lambda scene: first_of(scene).update(conditions=conditions, state="dead")).scene
    who = next(iter(scene.people.values()))
    assert (who.conditions[0].duration, who.conditions[0].effect) == (Duration("healed", 4), "−10 ft")
    assert (who.speed_divisor, who.sheet.died_at) == (4, scene.clock)


@pytest.mark.parametrize("junk", [7, None, [7], [{"numbers": 7}]])
def test_a_damaged_old_file_is_still_refused_by_name(tmp_path, junk):
    with pytest.raises(Unreadable, match="conditions"):
        opened(tmp_path, lambda scene: first_of(scene).update(conditions=junk))


@pytest.mark.parametrize("game", ["shatterlands", "wasteland", "scarterra"])
def test_an_old_campaign_keeps_its_health_checks_at_a_rout(game):
    assert LAST_HEALTH.value(read_campaign(RELEASED / f"{game}.json").library.settings) == "also"


def test_a_paused_fights_reminder_goes_back_to_it(tmp_path):
    def pause(scene):
        request = {"procedure": "morale", "targets": [int(next(iter(scene["fight"]["seats"])))]}
        reminders = [{"title": "Morale due", "request": request}]
        scene.update(paused=[scene["fight"]], fight={"seats": {}}, reminders=reminders)

    scene = opened(tmp_path, pause).scene
    assert (scene.reminders, [one.title for one in scene.paused[0].reminders]) == ([], ["Morale due"])


def test_an_old_skeleton_is_fearless(tmp_path):
    def rename(scene):
        next(who for who in scene["people"].values() if not who.get("pc"))["name"] = "Skeleton"

    people = opened(tmp_path, rename).scene.people.values()
    assert [who.sheet.fearless for who in people if who.name == "Skeleton"] == [True]
