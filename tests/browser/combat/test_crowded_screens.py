from playwright.sync_api import expect

from tests.browser.combat.scenes import foes

OUT_OF_SIGHT = """box => {
  const edge = box.getBoundingClientRect();
  const isCut = ({ top, right, bottom }) => top < edge.top - 1 || right > edge.right + 1 || bottom > edge.bottom + 1;
  return [...box.querySelectorAll("li")].filter((row) => isCut(row.getBoundingClientRect())).length;
}"""


def test_twelve_afflicted_creatures_fit_the_tracker_and_thirty_the_display(server, laptop):
    campaign = server.campaign()
    campaign.do("start_encounter")
    crowd = foes(campaign, "Standard-Bearer of the Nine Drowned Lanterns of the Outer Reef", count=12)
    campaign.do("next_turn")
    gm = laptop("gm", campaign.page + "play/")
    for condition in ("slowed", "weakened", "deafened"):
        campaign.do("add_effect", targets=crowd, condition=condition, until="encounter_end")
    expect(gm.locator("#order .tag", has_text="Deafened")).to_have_count(12)
    assert gm.locator("#order-column").evaluate(OUT_OF_SIGHT) == 0

    foes(campaign, "Bilge Rat", count=18)
    gm.goto(gm.locator("a[href^='/display/']").evaluate("link => link.href"))
    expect(gm.locator("#order > li")).to_have_count(30)
    assert gm.locator("#order").evaluate(OUT_OF_SIGHT) == 0
