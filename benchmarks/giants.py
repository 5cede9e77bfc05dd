"""Tables at the stated limits, and how long an ordinary table waits beside them."""

import asyncio
from collections.abc import Callable, Iterator
from pathlib import Path

import httpx

from benchmarks.crowds import TABLES_IN_A_ROUND, open_play_and_close
from benchmarks.fight import EVERYONE, PLAYERS, Row, copy_fight, start_fight
from benchmarks.screens import Screens, cookie
from tests import giants
from tests.server import ServedCampaign, Server

Work = Callable[[], object]


def page(campaign: ServedCampaign, user: str, path: str) -> bytes:
    reply = campaign.server.http.get(campaign.page + path, headers={"Cookie": cookie(campaign, user)})
    return reply.raise_for_status().content


def adopt(campaign: ServedCampaign, documents: list[dict[str, object]]) -> None:
    for document in documents:
        campaign.rule(campaign.api("POST", "workshop/", document)["id"])


def crowded_fight(server: Server) -> ServedCampaign:
    campaign = server.campaign()
    campaign.character(player=PLAYERS[0], **giants.long_sheet("Ada"))
    adopt(campaign, [giants.small_rule(number) for number in range(50)])
    campaign.do("start_encounter")
    for count in giants.GROUPS_OF_FOES:
        campaign.do("add_creature", sheet={"name": "Raider", "max_hp": 9}, count=count)
    campaign.do("next_turn")
    return campaign


def long_sheets(server: Server) -> Work:
    campaign = server.campaign()
    campaign.do("start_encounter")
    campaign.do("add_creature", sheet=giants.long_sheet("Hydra"), count=50)
    export = campaign.api("GET", "export/")
    return lambda: server.api("POST", "campaigns/import/", export)


def long_tables(server: Server) -> Work:
    campaign = start_fight(server)
    adopt(campaign, [giants.rule_of_long_tables(number) for number in range(10)])
    return lambda: asyncio.run(pass_the_turn(campaign))


def crowd(campaign: ServedCampaign) -> Work:
    def play() -> None:
        page(campaign, PLAYERS[0], "play/")
        page(campaign, "gm", "party/")
        asyncio.run(pass_the_turn(campaign))

    return play


def comings_and_goings(server: Server) -> Work:
    campaigns = copy_fight(start_fight(server), TABLES_IN_A_ROUND)
    return lambda: asyncio.run(open_play_and_close(campaigns))


def refused(send: Callable[[], httpx.Response]) -> Work:
    def work() -> None:
        if not (reply := send()).is_client_error:
            raise RuntimeError(f"That should have been refused, and gave {reply.status_code}.")

    return work


def empty_objects(server: Server) -> Work:
    body, headers = b"[" + b"{}," * 20_000_000 + b"{}]", server.headers() | {"Content-Type": "application/json"}
    return refused(lambda: server.http.post("/api/v1/campaigns/import/", content=body, headers=headers))


def one_more(campaign: ServedCampaign) -> Work:
    route = f"campaigns/{campaign.id}/characters/"
    return refused(lambda: campaign.server.call("POST", route, {"name": "Bram", "max_hp": 9}))


async def pass_the_turn(campaign: ServedCampaign) -> None:
    screens = await Screens(campaign).open(["gm", PLAYERS[0]])
    await screens.show(campaign.api("POST", "commands/", {"type": "next_turn"})["revision"])
    await screens.close()


async def worst_waits(ordinary: ServedCampaign, cases: dict[str, Work]) -> dict[str, float]:
    table, waits = await Screens(ordinary).open(), {}
    await table.play()
    for name, work in cases.items():
        working = asyncio.create_task(asyncio.to_thread(work))
        times = [await table.play()]
        while not working.done():
            times.append(await table.play())
        await working
        waits[name] = max(times)
    await table.close()
    return waits


def measure(data: Path) -> Iterator[Row]:
    with Server(data) as server:
        server.meet(*EVERYONE)
        crowded = crowded_fight(server)
        size = len(page(crowded, PLAYERS[0], "play/")) / 1000
        what = "A phone's page with 400 powers, 200 creatures and 50 rules, before compression"
        yield Row(what, f"{size:.0f} kB", "under 500 kB", size < 500)
        cases = {
            "importing 50 creatures of 400 powers": long_sheets(server),
            "a turn with 120 buttons on 100-row tables": long_tables(server),
            "the pages and a turn of that crowded fight": crowd(crowded),
            "20 tables opening, playing and closing": comings_and_goings(server),
            "refusing 60 MB of empty objects": empty_objects(server),
            "refusing a 201st creature": one_more(crowded),
        }
        for name, wait in asyncio.run(worst_waits(start_fight(server), cases)).items():
            yield Row(f"Another table's worst wait during {name}", f"{wait:.0f} ms", "under 1 s", wait < 1000)
