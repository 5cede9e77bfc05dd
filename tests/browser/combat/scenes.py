"""A small cast, and the few ways in which every test of the screens points at things."""

from playwright.sync_api import expect

DEFENSES = {"ac": 15, "fortitude": 14, "reflex": 13, "will": 12}


def power(name, usage="at-will", damage="5", **more):
    return {"name": name, "usage": usage, "attack": {"bonus": 5}, "damage": [{"dice": damage}], **more}


def hero(campaign, name, player=None, **sheet):
    powers = [power("Jab"), power("Flame Burst", "encounter", half_on_miss=True, damage="8")]
    return campaign.character(name, player, **{"level": 3, "surges": 7, "defenses": DEFENSES, "powers": powers} | sheet)


def foes(campaign, name, count=1, **sheet):
    sheet = {"name": name, "max_hp": 40, "defenses": DEFENSES, "powers": [power("Claw", damage="10")]} | sheet
    return campaign.do("add_creature", sheet=sheet, count=count)["ids"]


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def tick(place, *labels):
    for label in labels:
        place.get_by_label(label, exact=True).check()


def unfold(place, title):
    """Opens the card, panel or folded form whose heading has that title."""
    page = getattr(place, "page", place)
    # A command's reply folds its card, and may come after the push.
    settle(page)
    fold = place.locator("summary:visible", has=page.get_by_text(title, exact=True)).first.locator("..")
    if fold.get_attribute("open") is None:
        fold.locator("> summary").click()
    expect(fold.locator("> [data-body]:empty")).to_have_count(0)
    settle(page)
    return fold


def dialog(page):
    return page.locator("dialog[open]")


def row(page, name):
    return page.locator("[id^=row-]", has=page.get_by_text(name, exact=True))


def has_hp(page, name, hit_points):
    expect(row(page, name).locator(".hp b")).to_have_text(str(hit_points))


def logged(page, text):
    expect(page.locator("#log > li").first).to_contain_text(text)


def settle(page):
    """Waits until what was tapped has been answered and drawn."""
    expect(page.locator("[aria-busy]")).to_have_count(0)


def pick(tracker, name):
    button(tracker.locator("#order"), name).click()
    stat_block = tracker.locator("#stat-block")
    expect(stat_block.get_by_role("heading", name=name, exact=True)).to_be_visible()
    return stat_block


def type_in(tracker, key, text):
    """A key, some text and Enter, which is all that most of a GM's tasks may take."""
    tracker.keyboard.press(key)
    for character in text:
        tracker.keyboard.press("Tab" if character == "\t" else character)
    tracker.keyboard.press("Enter")
    settle(tracker)
