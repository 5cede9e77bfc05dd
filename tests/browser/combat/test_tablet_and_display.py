from playwright.sync_api import expect

from tests.browser.combat.scenes import button, dialog, foes, hero, row
from tests.browser.combat.test_accessibility import full_table


def test_a_tablet_keeps_next_turn_the_prompts_and_the_last_result_in_view(server, phone, assert_accessible):
    campaign = full_table(server)
    gm = phone("gm", campaign.page + "play/", viewport={"width": 820, "height": 1180})
    row(gm, "Bram").tap()
    expect(gm.locator("#stat-block").get_by_role("heading", name="Bram")).to_be_in_viewport()
    assert_accessible(gm)
    for width, height in ((820, 1180), (1024, 768)):
        gm.set_viewport_size({"width": width, "height": height})
        for part in ("#next-turn", "#open-palette", ".prompt .asked", "#log > li p"):
            expect(gm.locator(part).first).to_be_in_viewport(ratio=0.99)

    gm.locator("#log-pane").evaluate("pane => pane.scrollTo(0, 9000)")
    expect(gm.locator("#log > li").first).not_to_be_in_viewport()
    gm.locator("#next-turn").tap()
    expect(gm.locator("#log > li").first).to_contain_text("Bram’s turn")
    expect(gm.locator("#log > li").first).to_be_in_viewport()


def test_the_display_shows_a_fall_for_a_moment_and_a_long_text_by_pages(server, laptop, assert_accessible):
    campaign = server.campaign()
    asha = hero(campaign, "Asha")
    campaign.do("start_encounter")
    campaign.begin(asha, *(ogre := foes(campaign, "Ogre")))
    gm = laptop("gm", campaign.page + "play/")
    link = gm.locator("[data-palette='Open the shared display']").get_attribute("href")
    display = laptop(None, link, reduced_motion="reduce")
    campaign.do("adjust", target=asha, resource="death_failures", change=2, reason="Earlier")
    expect(row(display, "Asha")).to_contain_text("Failed ●●")

    display.clock.install()
    display.clock.pause_at(display.evaluate("Date.now()") / 1000 + 5)
    campaign.do("damage", targets=ogre, amount=40)
    expect(display.locator(".highlight")).to_contain_text("−40Slain")
    assert display.evaluate("document.getAnimations().length") == 0
    display.clock.run_for(4000)
    expect(display.locator(".highlight")).to_have_count(0)

    gm.keyboard.press("w")
    gm.get_by_label("What they read").fill("The river rose.\n\n" * 40)
    dialog(gm).locator("[name=to][value=table]").check()
    button(gm, "Send").click()
    letter = display.locator(".handout-text")
    expect(letter).to_be_visible()
    display.clock.run_for(19_000)
    expect(letter).to_have_js_property("scrollTop", 0)
    display.clock.run_for(2000)
    expect(letter).not_to_have_js_property("scrollTop", 0)
    gm.get_by_role("button", name="Take down").click()

    display.clock.resume()
    campaign.do("end_encounter")
    expect(display.locator("#hour")).to_contain_text("Day 1")
    assert_accessible(display)
