"""The sandbox as the editor shows it. The rule's panel is drawn by the same code as a player's phone."""

from typing import Any

from combat.drawing.offers import Drawer
from combat.drawing.panels import draw_panel
from rules import GM, Scene, Viewer
from rules.mechanics.house_rule import OWN
from turnwright.pages.workshop.sandbox.cast import CHARACTERS, HERO, Move, moves
from turnwright.pages.workshop.sandbox.fight import RULE_ID, Sandbox

PLAYER = Viewer(characters=frozenset(CHARACTERS))


def draw_sandbox(sandbox: Sandbox) -> dict[str, Any]:
    scene = Scene(sandbox.table, sandbox.rulebook)
    whole, controls = scene.picture(GM), scene.controls(PLAYER, HERO)
    phone, drawer = Drawer(scene, PLAYER, HERO), Drawer(scene, GM)
    counters = controls.creature.numbers.resources if controls.creature.numbers else []
    groups: dict[str, list[Move]] = {"Time": [], "Hero": [], "Foes": []}
    for move in moves(whole, sandbox.rule.document, sandbox.system):
        groups[move.group].append(move)
    hero = whole.creatures[HERO].numbers
    secret = {counter.id for counter in sandbox.rule.counters.values() if counter.gm_only}
    return {
        "token": sandbox.token,
        "is_behind": sandbox.is_behind,
        "refusal": sandbox.refusal,
        "log": sandbox.log,
        "picture": whole,
        "hero": controls.creature,
        "panels": [draw_panel(phone, HERO, counters, panel) for panel in controls.panels if panel.id == RULE_ID],
        "prompts": [
            (each, drawer.buttons(each.offers, each.id)) for each in whole.prompts if each.kind.startswith(OWN)
        ],
        "moves": [(group, offered) for group, offered in groups.items() if offered],
        "secret_counters": [pips for pips in (hero.resources if hero else []) if pips.id in secret],
        "gm_buttons": drawer.buttons([each for each in whole.offers if each.command["type"].startswith(OWN)], "gm"),
    }
