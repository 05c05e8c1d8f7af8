"""The short form of `kills.py`. How far behind the file was depends on the machine, so only the script says."""

from judgescreen.storage.format import read_campaign, write_new
from tests.soak.kills import campaign_of, kill_once, soak


def test_a_killed_campaign_opens_and_holds_the_play(tmp_path):
    path, campaign = tmp_path / "campaign.json", campaign_of(0.5)
    write_new(path, campaign)
    soak(path, kills=4)
    kill_once(path, after=2)
    log = read_campaign(path).log
    assert len(log) > len(campaign.log) and log[: len(campaign.log)] == campaign.log
