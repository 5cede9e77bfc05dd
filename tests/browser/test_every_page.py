"""Follows every link from the demo, one for each route, and checks the page in both themes and at both sizes."""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.browser.conftest import LAPTOP, PHONE

UNFOLD = "for (const part of document.querySelectorAll('main details')) { part.name = ''; part.open = true }"
LINKS = "[...document.querySelectorAll('a[href]:not([hidden])')].map(a => a.href)"


@pytest.mark.parametrize(
    ("user", "looks", "reaches"),
    [
        ("GM", [("light", LAPTOP), ("dark", PHONE)], {"gm_admin:options", "journal:edit", "encounters:edit"}),
        ("Player", [("dark", LAPTOP), ("light", PHONE)], {"journal:edit", "books:print_character"}),
    ],
    ids=["gm", "player"],
)
def test_no_link_is_dead_and_every_page_is_accessible(server, laptop, assert_accessible, user, looks, reaches):
    page = laptop(path=re.search(rf"{user}: +(\S+)", server.manage("demo", "--address", server.url))[1])
    page.get_by_role("main").get_by_role("button").click()
    page.wait_for_url("/")
    waiting, routes = ["/"], {"accounts:home"}
    while waiting:
        reply = page.request.get(address := waiting.pop(0))
        assert reply.ok, address
        if not reply.headers["content-type"].startswith("text/html"):
            continue
        page.goto(address)
        for link in page.evaluate(LINKS):
            if link.startswith(server.url) and (route := resolve(urlsplit(link).path).view_name) not in routes:
                routes.add(route)
                waiting.append(link)
        if "/play/" not in address:  # The live screens are checked in play, with their dialogs open.
            page.evaluate(UNFOLD)
            for theme, size in looks:
                page.emulate_media(color_scheme=theme)
                page.set_viewport_size(size["viewport"])
                assert_accessible(page)
    assert routes >= reaches
