"""The core's rules, which every game starts from."""

from rules.core import creatures, dice_box, prompts
from rules.core.attacks import attack_rolls
from rules.core.cards import attack_cards, healing_powers, powers
from rules.core.corrections import amending, counts, last_blow, react
from rules.core.damage import hit_point_commands
from rules.core.effects import active_effects, durations, modifiers
from rules.core.foes import behind_the_screen, hazards, offstage, waves
from rules.core.party import careers, sessions, treasure
from rules.core.skills import challenges, checks
from rules.core.space import prone, zone_offers, zones
from rules.core.time import calendar, clock, resting
from rules.core.turns import acts, approval, delay, encounters, initiative, naming_next, ready, turn_order
from rules.mechanics import carried

CORE_RULES = (
    acts.rule,
    approval.rule,
    attack_rolls.rule,
    attack_cards.rule,
    careers.rule,
    counts.rule,
    creatures.rule,
    hit_point_commands.rule,
    healing_powers.rule,
    delay.rule,
    dice_box.rule,
    durations.rule,
    active_effects.rule,
    encounters.rule,
    initiative.rule,
    modifiers.rule,
    naming_next.rule,
    powers.rule,
    prone.rule,
    ready.rule,
    sessions.rule,
    resting.rule,
    clock.rule,
    calendar.rule,
    treasure.rule,
    turn_order.rule,
    waves.rule,
    amending.rule,
    behind_the_screen.rule,
    challenges.rule,
    checks.rule,
    hazards.rule,
    offstage.rule,
    react.rule,
    zone_offers.rule,
    zones.rule,
    carried.rule,
    last_blow.rule,
    prompts.rule,
)
