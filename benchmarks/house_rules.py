"""What ten house rules add to the cost of a command."""

from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

from benchmarks.crowds import processor_seconds
from benchmarks.fight import EVERYONE, PLAYERS, Row
from benchmarks.growth import ratio
from tests.server import ServedCampaign, Server

ROUNDS, COMMANDS_IN_A_ROUND = 6, 40
MOST = 1.5
TEN = {
    "dnd5e": "max-plus-roll-crits exhaustion-on-dropping secret-death-saves flanking-plus-two potion-bonus-action"
    " spell-points massive-damage attack-fumble-table one-hp-minions popcorn-initiative",
    "pf2e": "proficiency-without-level stamina automatic-bonus-progression hero-point-on-critical critical-hit-cards"
    " hero-point-raises-degree hero-reroll-keep-higher incapacitation-ends-at-half draw-while-striding"
    " popcorn-initiative",
    "dnd4e": "two-hit-minions inherent-bonuses half-hp-double-damage free-expertise many-action-points"
    " reckless-breakage morale-saves secret-death-saves popcorn-initiative escalation-die",
}
SWORD = {"name": "Sword", "attack": {"bonus": 9}, "damage": [{"dice": "1d8+3"}], "keywords": ["weapon"]}
SHEET = {"level": 5, "max_hp": 400, "defenses": {"ac": 18}, "abilities": {"str": 3, "con": 2}, "powers": [SWORD]}


def start_fight(server: Server, system: str, rules: list[str]) -> ServedCampaign:
    campaign = server.campaign(system)
    for rule in rules:
        campaign.rule(rule, "everyone")
    for player in PLAYERS:
        campaign.character(f"Hero of {player}", player=player, **SHEET, **{"class": "cleric"})
    campaign.do("start_session")
    campaign.do("start_encounter")
    for number in range(7):
        campaign.foe(f"Raider {number + 1}", **SHEET)
    campaign.do("next_turn")
    return campaign


def commands(campaign: ServedCampaign) -> Iterator[dict[str, Any]]:
    """One attack in five is a natural 20, and one a natural 1, so that the rules have more to do than at a table."""
    creatures = campaign.table()["creatures"]
    heroes, foes = (cycle([key for key in creatures if creatures[key]["side"] == side]) for side in ("party", "foe"))
    for number, hero, foe, face in zip(count(), heroes, foes, cycle([15, 20, 12, 1, 17])):
        actor, target = (hero, foe) if number % 2 else (foe, hero)
        yield {"type": "play_card", "actor": actor, "card": "Sword", "target": target, "dice": [face], "overrule": True}
        yield {"type": "damage", "target": actor, "amount": 3}
        yield {"type": "heal", "target": target, "amount": 20}
        yield {"type": "next_turn"}


def measure(data: Path) -> Iterator[Row]:
    """In the server's processor time, which other work on the machine hardly changes."""
    with Server(data) as server:
        server.meet(*EVERYONE)
        for system, ten in TEN.items():
            campaigns = start_fight(server, system, ten.split()), start_fight(server, system, [])
            scripts, seconds = [commands(each) for each in campaigns], [0.0, 0.0]
            for round_ in range(ROUNDS + 1):
                for place, campaign in enumerate(campaigns):
                    before = processor_seconds(server)
                    for command in islice(scripts[place], COMMANDS_IN_A_ROUND):
                        campaign.do(**command)
                    seconds[place] += processor_seconds(server) - before if round_ else 0
            with_ten, plain = (1000 * each / (ROUNDS * COMMANDS_IN_A_ROUND) for each in seconds)
            yield ratio(f"A command with ten house rules, against none: {system}", with_ten, plain, MOST)
