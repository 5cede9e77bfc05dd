"""What an effect is called, and what it does, in words."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.effect import Consequences, Effect, Modifier
from rules.game import Game


@contextmanager
def renaming(game: Game, effect: Effect) -> Iterator[None]:
    """An effect that nobody named is called by what it does, so a change to it changes its name."""
    unnamed = effect.name == own_name(game, effect)
    yield
    if unnamed:
        effect.name = own_name(game, effect)


def own_name(game: Game, effect: Effect) -> str:
    return ", ".join(filter(None, [_condition_names(game, effect), *numbers_in_words(game, effect)]))


def details(game: Game, effect: Effect) -> str:
    parts = [
        ", ".join(numbers_in_words(game, effect)),
        *(game.system.conditions[name].text for name in effect.conditions),
    ]
    return " ".join(f"{part.rstrip('.')}." for part in (*parts, effect.note) if part and part not in effect.name)


def _condition_names(game: Game, effect: Effect) -> str:
    conditions = [(game.system.conditions[name], value) for name, value in sorted(effect.conditions.items())]
    return " and ".join(f"{each.label} {value}" if each.valued else each.label for each, value in conditions)


def resisted(game: Game, amount: int | str, kind: str) -> str:
    return kind if game.system.resistance_halves and str(amount) == "1" else f"{amount} {kind}"


def numbers_in_words(game: Game, effect: Consequences) -> list[str]:
    parts = [modifier_words(game, modifier) for modifier in effect.modifiers]
    if effect.ongoing:
        types = " and ".join(effect.ongoing.damage_types) or "damage"
        parts.append(f"{game.system.ongoing_word} {effect.ongoing.amount} {types}")
    if effect.regeneration:
        parts.append(f"Regeneration {effect.regeneration}")
    parts += [f"Resist {resisted(game, amount, kind)}" for kind, amount in sorted(effect.resistances.items())]
    return parts + [f"Vulnerable {amount} {kind}" for kind, amount in sorted(effect.vulnerabilities.items())]


def modifier_words(game: Game, modifier: Modifier) -> str:
    what = game.system.defenses.get(modifier.to) or game.system.saves.get(modifier.to) or modifier.to
    if modifier.edge:
        return f"{modifier.edge.capitalize()} on {what}"
    return f"{f'+{modifier.dice}'.replace('+-', '-') if modifier.dice else f'{modifier.amount:+}'} {what}"
