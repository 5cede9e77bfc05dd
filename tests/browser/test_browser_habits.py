"""What particular browsers do, played in Chromium by taking away what they lack."""

from playwright.sync_api import expect

from tests.browser.combat.scenes import button, foes, has_hp, hero, pick, type_in, unfold

AS_SAFARI_16 = """
for (const name of ["showPopover", "hidePopover", "popover"]) delete HTMLElement.prototype[name];
delete Element.prototype.moveBefore;
"""
IN_THE_BACKGROUND = "Object.defineProperty(document, 'hidden', { get: () => !window.inFront })"


def fight(server):
    campaign = server.campaign()
    asha = hero(campaign, "Asha", "player")
    campaign.do("start_encounter")
    campaign.begin(asha, *foes(campaign, "Ogre"))
    return campaign.page + "play/"


def is_above(page, upper, lower):
    box = page.locator(upper).bounding_box()
    return box["y"] + box["height"] <= page.locator(lower).bounding_box()["y"]


def test_a_browser_that_is_too_old_is_told_so(phone):
    page = phone(path="/sign-in/")
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page.add_init_script("delete AbortSignal.timeout")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Safari 16")


def test_the_menu_and_reordering_need_nothing_new(server, laptop):
    gm = laptop("gm")
    gm.add_init_script(AS_SAFARI_16)
    gm.goto(fight(server))
    pick(gm, "Ogre")
    gm.keyboard.press("[")
    expect(gm.locator(".combatant").first).to_contain_text("Ogre")
    expect(button(gm.locator("#order"), "Ogre")).to_be_focused()

    account = gm.get_by_role("link", name="Your account")
    for close in (lambda: gm.keyboard.press("Escape"), gm.locator(".round").click):
        button(gm, "Menu").click()
        expect(account).to_be_visible()
        close()
        expect(account).to_be_hidden()


def test_tabs_in_the_background_leave_connections_for_commands(server, laptop):
    gm = laptop("gm", table := fight(server))
    for _ in range(6):
        tab = gm.context.new_page()
        tab.add_init_script(IN_THE_BACKGROUND)
        tab.goto(table)
    expect(gm.locator("script[src*=hx-sse]")).to_have_count(0)  # The board has a stream of its own.
    pick(gm, "Ogre")
    type_in(gm, "d", "5")
    has_hp(gm, "Ogre", 35)

    tab.evaluate("window.inFront = true; document.dispatchEvent(new Event('visibilitychange'))")
    has_hp(tab, "Ogre", 35)


def test_die_or_total_outlives_the_browsers_storage(server, phone, assert_accessible):
    asha = phone("second_player")
    campaign = server.campaign()
    character = hero(campaign, "Asha", "second_player")
    campaign.do("start_encounter")
    campaign.begin(character, *foes(campaign, "Ogre"))
    asha.goto(campaign.page + "play/")
    with asha.expect_response("**/preferences/"):
        unfold(asha, "Jab").locator(".die-box select").select_option("Total")
    asha.evaluate("localStorage.clear()")
    asha.reload()
    expect(unfold(asha, "Jab").locator(".die-box select")).to_have_value("total")
    assert_accessible(asha)


def test_a_phone_with_large_text_does_not_scroll_sideways(server, phone):
    asha = phone("player", fight(server))
    for size in ("150%", "200%"):
        asha.evaluate("size => document.documentElement.style.fontSize = size", size)
        assert asha.evaluate("document.documentElement.scrollWidth") == asha.viewport_size["width"], size


def test_the_waiting_page_keeps_asking_after_a_bad_gateway(server, laptop, phone, console_errors):
    campaign = server.campaign()
    hero(campaign, "Asha", "player")
    gm = laptop("gm", campaign.page + "members/invite/")
    lost = phone(path=gm.get_by_label("Invitation link", exact=True).input_value())
    lost.locator("form[action$='again/']").evaluate("form => form.closest('details')?.setAttribute('open', '')")
    lost.locator("form[action$='again/'] button").first.click()
    expect(lost.locator(".check-number")).to_be_visible()
    with lost.expect_response(lambda reply: reply.status == 502):
        lost.route(lost.url, lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    gm.get_by_role("button", name="back in").click()
    lost.wait_for_url("**/play/")
    console_errors.clear()


def test_a_dropped_tap_is_still_named_after_the_board_catches_up(server, phone, console_errors):
    campaign = server.campaign()
    character = hero(campaign, "Asha", "player")
    campaign.do("start_encounter")
    campaign.begin(character, *foes(campaign, "Ogre"))
    asha, streams = phone("player"), []
    asha.route("**/stream/**", lambda route: streams.append(route))
    asha.goto(campaign.page + "play/")
    campaign.do("next_turn")
    campaign.do("damage", target=character, amount=5)
    asha.locator("#end-turn").click()
    expect(asha.locator("#refusal")).to_be_visible()
    assert is_above(asha, "#refusal", "#thumb-bar")
    streams[-1].continue_()
    expect(asha.locator("#whose-turn")).to_contain_text("You are next")
    expect(asha.locator(".meanwhile")).to_contain_text("Asha takes 5 damage.")
    expect(asha.locator("#refusal")).to_be_visible()
    assert is_above(asha, "#refusal", ".meanwhile")
    console_errors.clear()
