def test_a_thrown_grenade_leads_on_to_its_blast(demo):
    demo.press("Shift+N")
    assert demo.acting == "Garrick"
    demo.select("Raider boss")
    demo.click("Pipe bomb")
    caught = demo.field("Also caught")
    demo.click_at(caught, caught.place_of("Raider 2").center())
    demo.app_rolls((20, 20), (1, 20))
    demo.click("Attack")
    demo.type("19\n4\n")
    # The boss had 17 hit points and saves; the raider had 7 and does not.
    assert [demo.who(name).sheet.hp for name in ("Raider boss", "Raider 2")] == [15, 3]
