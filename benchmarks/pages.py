"""Real pages in one Chromium: their weight, and the time from the GM's click to the last player's page."""

import shutil
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.fight import COMMANDS_IN_A_TURN, EVERYONE, PLAYERS, Row, commands, start_fight
from tests.server import Server

WARM_UP, CLICKS = 12, 36
QUIET_SECONDS = 0.35
NOW = "performance.timeOrigin + performance.now()"
WATCH = f"""() => new MutationObserver(() => (window.changed = {NOW}))
  .observe(board, {{ subtree: true, childList: true, attributes: true, characterData: true }})
"""
SHOWN = "() => [Number(document.getElementById('state').dataset.revision), window.changed ?? 0]"
CLICK = f"() => {{ const at = {NOW}; document.getElementById('next-turn').click(); return at; }}"
SEAT_PLAYERS = """
from campaign.models import User
for user in User.objects.filter(username__in={names}):
    user.memberships.create(campaign_id={campaign!r})
"""
WEIGHT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def open_page(browser: Browser, server: Server, user: str, path: str) -> Page:
    width, height = (1366, 768) if user == "gm" else (390, 844)
    context = browser.new_context(viewport={"width": width, "height": height})
    context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in server.person(user)["cookies"].items()])
    page = context.new_page()
    page.goto(server.url + path)
    page.evaluate(WATCH)
    return page


def at_rest(pages: list[Page]) -> list[tuple[int, float]]:
    """Each page's revision, and when its board last changed in any way, once none has changed for a while."""
    for _ in range(100):
        time.sleep(QUIET_SECONDS)  # Asking the pages any sooner would take the processor from them.
        shown = [page.evaluate(SHOWN) for page in pages]
        revisions, changes = zip(*shown, strict=True)
        if len(set(revisions)) == 1 and time.time() - max(changes) / 1000 > QUIET_SECONDS / 2:
            return shown
    raise TimeoutError("The pages do not settle.")


def click_to_players(pages: list[Page]) -> float:
    before = at_rest(pages)[0][0]
    clicked = pages[0].evaluate(CLICK)
    while (shown := at_rest(pages))[0][0] == before:
        if time.time() - clicked / 1000 > 30:
            raise TimeoutError("The click did nothing.")
    return max(changed for _, changed in shown[1:]) - clicked


def measure(data: Path) -> Iterator[Row]:
    with Server(data, "--settings=benchmarks.bare.settings") as server, sync_playwright() as playwright:
        server.meet(*EVERYONE)
        fight, empty = start_fight(server), server.campaign()
        server.python(SEAT_PLAYERS.format(names=PLAYERS, campaign=empty.id))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        real = [open_page(browser, server, user, fight.page + "play/") for user in EVERYONE]
        bare = [open_page(browser, server, user, f"/bare/{empty.id}/") for user in EVERYONE]
        gm, phone = (page.evaluate(WEIGHT) / 1000 for page in real[:2])
        script, pairs = commands(fight), []
        for _ in range(WARM_UP + CLICKS):
            *play, _next_turn = islice(script, COMMANDS_IN_A_TURN)
            for command in play:
                fight.do(**command)
            pairs.append((click_to_players(real), click_to_players(bare)))
    ours, floor = (median(times) for times in zip(*pairs[WARM_UP:], strict=True))
    yield Row(
        "GM's click to five players' pages, 12 creatures",
        f"{ours:.0f} ms against a bare page's {floor:.0f} ms: {ours / floor:.2f} ×",
        "at most 2 ×",
        ours / floor <= 2,
    )
    result = f"{gm:.0f} kB and {phone:.0f} kB"
    yield Row("Cold GM page and phone page, compressed", result, "under 100 kB each", max(gm, phone) < 100)
