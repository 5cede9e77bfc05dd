from playwright.sync_api import expect

from tests.browser.combat.scenes import foes, hero

# The stat block and the journal follow what this browser has picked.
OURS_AND_A_RELOADS = """async () => {
  const reloaded = new DOMParser().parseFromString(await (await fetch("")).text(), "text/html");
  return [document, reloaded].map((page) =>
    [...page.querySelectorAll("#board *:not(#stat-block *, #journal *)")].map((element) => [
      element.tagName,
      element.id,
      element.dataset.command,
      element.hasAttribute("disabled"),
      element.childElementCount || element.id === "stat-block" ? "" : element.textContent.trim(),
    ]),
  );
}"""


def test_a_board_that_got_only_changes_is_the_board_that_a_reload_gives(server, laptop, phone):
    campaign = server.campaign()
    campaign.rule("power-recharge")
    asha, bram = hero(campaign, "Asha", "player"), hero(campaign, "Bram")
    campaign.do("start_encounter")
    ogre, rat = *foes(campaign, "Ogre"), *foes(campaign, "Rat")
    campaign.begin(asha, ogre, bram, rat)
    pages = [laptop("gm", campaign.page + "play/"), phone("player", campaign.page + "play/")]

    for command in [
        {"type": "attack", "actor": asha, "target": ogre, "outcome": "hit", "damage": "25"},
        {"type": "add_effect", "target": asha, "condition": "dazed", "until": "save_ends"},
        {"type": "next_turn"},
        {"type": "set_initiative", "creature": rat, "value": 99},
        {"type": "add_creature", "sheet": {"name": "Wolf", "max_hp": 9}},
        {"type": "remove_creature", "creature": rat},
        {"type": "undo"},
        {"type": "damage", "target": asha, "amount": 45},
        {"type": "end_encounter"},
        {"type": "undo"},
    ]:
        campaign.do(**command)
        for page in pages:
            expect(page.locator("#state")).to_have_attribute("data-revision", str(campaign.table()["revision"]))
            ours, reloaded = page.evaluate(OURS_AND_A_RELOADS)
            assert ours == reloaded, command
