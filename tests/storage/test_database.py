"""The file follows the campaign document by document, in one write for each save."""

import json
from dataclasses import replace as changed
from random import Random

from msgspec.structs import replace

from judgescreen.demos import new_campaign
from judgescreen.storage import database
from judgescreen.storage.format import read_campaign


def test_any_run_of_edits_reads_back_in_order(tmp_path):
    path, random, campaign = tmp_path / "c.json", Random(1), new_campaign("shatterlands", "Test")
    store = database.CampaignDatabase(path)
    for number in range(120):
        creatures = list(campaign.library.bestiary)
        for _ in range(random.randint(1, 3)):
            at, new = random.randrange(len(creatures)), replace(creatures[0], name=f"New {number}")
            edit = random.choice(["insert", "append", "change", "delete", "shuffle"])
            if edit == "shuffle":
                random.shuffle(creatures)
            elif edit == "append":
                creatures.append(new)
            else:
                creatures[at : at + (edit != "insert")] = [] if edit == "delete" else [new]
        campaign = changed(campaign, library=replace(campaign.library, bestiary=tuple(creatures)))
        store.save(campaign)
        assert read_campaign(path).library.bestiary == tuple(creatures)


def test_a_deletion_leaves_the_other_documents_alone_and_is_one_write(tmp_path, monkeypatch):
    path, campaign = tmp_path / "c.json", new_campaign("shatterlands", "Test")
    store, writes = database.CampaignDatabase(path), []
    store.save(campaign)
    before = json.loads(path.read_bytes())["bestiary"]
    monkeypatch.setattr(database, "write_atomically", lambda path, data: writes.append(data))
    library = replace(campaign.library, name="Renamed", bestiary=campaign.library.bestiary[1:])
    store.save(changed(campaign, library=library))
    (written,) = map(json.loads, writes)
    del before["1"]
    assert (written["bestiary"], written["campaign"]["1"]["name"]) == (before, "Renamed")
