"""The pretend table as the editor shows it. The rule's panel is drawn by the same code as a player's phone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from combat.drawing.offers import Drawer
from combat.drawing.panels import DrawnPanel, draw_panel
from rules import GM, Scene, Viewer
from rules.mechanics.house_rule import OWN
from rules.offers import Panel
from turnwright.pages.pretend_table.cast import DIALS, FRIEND, HERO, Trial
from turnwright.pages.pretend_table.fight import RULE_ID, PretendTable
from turnwright.pages.pretend_table.moves import Move
from turnwright.pages.pretend_table.wanted import changes_rerolls

PLAYER = Viewer(characters=frozenset({HERO, FRIEND}))


def draw_table(pretend: PretendTable) -> dict[str, Any]:
    scene, cast = Scene(pretend.table, pretend.rulebook), pretend.cast
    whole, hero, rule = scene.picture(GM), scene.creature(PLAYER, HERO), cast.trial.rule
    phone, drawer = Drawer(scene, PLAYER, HERO), Drawer(scene, GM)
    counters, moves = hero.numbers.resources if hero.numbers else [], pretend.moves()
    panels = _wanted(scene.panels(PLAYER, HERO), cast.trial)
    numbers = whole.creatures[HERO].numbers
    secret = {counter.id for counter in rule.counters.values() if counter.gm_only} if rule else set()
    return {
        "token": pretend.token,
        "is_behind": pretend.is_behind,
        "refusal": pretend.refusal,
        "log": pretend.log,
        "picture": whole,
        "is_a_rule": rule is not None,
        "dials": [(name, DIALS[name][0], value) for name, value in cast.dials.items() if rule or name != "level"],
        "ticks": [(each, each.replace("_", " "), each not in cast.unticked) for each in cast.circumstances],
        "hero": hero,
        "others": [each for each in whole.creatures.values() if each.id != HERO and each.state != "dead"],
        "panels": [_whole(draw_panel(phone, HERO, counters, each)) for each in panels if each.offers or each.resources],
        "prompts": [
            (each, Drawer(scene, GM, each.creature.id).buttons(each.offers, each.id)) for each in whole.prompts
        ],
        "moves": _grouped([each for each in moves if not each.is_folded]),
        "more_moves": _grouped([each for each in moves if each.is_folded]),
        "secret_counters": [pips for pips in (numbers.resources if numbers else []) if pips.id in secret],
        "gm_buttons": drawer.buttons([each for each in whole.offers if each.command["type"].startswith(OWN)], "gm"),
    }


def _wanted(panels: Iterable[Panel], trial: Trial) -> Iterator[Panel]:
    """The rule's own, what is urgent, and the game's own rerolls if the rule changes them."""
    for each in panels:
        if each.id == RULE_ID or (each.urgent and not each.folded):
            yield each
        elif each.id == "react" and changes_rerolls(trial):
            yield replace(each, offers=[offer for offer in each.offers if offer.rolls], folded=False)


def _whole(drawn: DrawnPanel) -> DrawnPanel:
    """A panel with no id draws its folded forms at once, where the phone would fetch them from the real table."""
    return replace(drawn, panel=replace(drawn.panel, id=""))


def _grouped(moves: list[Move]) -> list[tuple[str, list[Move]]]:
    return [(group, [each for each in moves if each.group == group]) for group in dict.fromkeys(m.group for m in moves)]
