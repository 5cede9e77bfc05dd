"""The table that every measurement uses: five 4e characters with recharge points, and their foes."""

from collections.abc import Iterator
from itertools import count, cycle
from secrets import token_hex
from typing import Any, NamedTuple

from tests.server import ServedCampaign, Server

PLAYERS = [f"player{number}" for number in range(1, 6)]
EVERYONE = ["gm", *PLAYERS]
USAGES = ["at-will"] * 2 + ["encounter"] * 4 + ["daily"] * 2
DEFENSES = {"ac": 18, "fortitude": 16, "reflex": 15, "will": 14}


class Row(NamedTuple):
    measure: str
    result: str
    target: str
    met: bool


def powers(number: int) -> list[dict[str, Any]]:
    attack = {"attack": {"bonus": 9, "versus": "ac"}, "damage": [{"dice": "1d10+5"}]}
    attack |= {"keywords": ["martial", "weapon"], "target": "One creature", "hit": "1d10 + 5 damage, and you shift 1."}
    return [{"name": f"Power {place}", "usage": usage, **attack} for place, usage in enumerate(USAGES[:number], 1)]


def start_fight(server: Server, creatures: int = 12) -> ServedCampaign:
    campaign = server.campaign()
    campaign.rule("power-recharge")
    for player in PLAYERS:
        campaign.character(f"Hero of {player}", player=player, surges=9, defenses=DEFENSES, powers=powers(8))
    campaign.do("start_session")
    campaign.do("start_encounter")
    for number in range(creatures - len(PLAYERS)):
        campaign.foe(f"Raider {number + 1}", max_hp=400, defenses=DEFENSES, powers=powers(3))
    campaign.do("next_turn")
    return campaign


def copy_fight(original: ServedCampaign, copies: int) -> list[ServedCampaign]:
    server, export = original.server, original.api("GET", "export/")
    heroes = [key for key, creature in original.table()["creatures"].items() if creature["side"] == "party"]
    campaigns = [ServedCampaign(server, server.api("POST", "campaigns/import/", export)["id"]) for _ in range(copies)]
    for campaign in campaigns:
        for player, hero in zip(PLAYERS, heroes, strict=True):
            campaign.hand_over(hero, player)
    return campaigns


COMMANDS_IN_A_TURN = 4


def commands(campaign: ServedCampaign) -> Iterator[dict[str, Any]]:
    """Turns in which both sides take hits and nobody falls. Each command has a key, as those from a page do."""
    creatures = campaign.table()["creatures"]
    heroes, foes = (cycle([key for key in creatures if creatures[key]["side"] == side]) for side in ("party", "foe"))
    for number, hero, foe in zip(count(), heroes, foes):
        actor, target = (hero, foe) if number % 2 else (foe, hero)
        turn = [
            {
                "type": "attack",
                "actor": actor,
                "target": target,
                "bonus": 9,
                "damage": "1d8",
                "dice": [15],
                "cost": "free",
            },
            {"type": "add_effect", "target": target, "condition": "slowed", "until": "target_turn_end"},
            {"type": "heal", "target": target, "amount": 8},
            {"type": "next_turn"},
        ]
        yield from ({**command, "key": token_hex(8)} for command in turn)
