"""A hidden creature's turn passes, on the players' screens, for part of a turn beside it."""

from dataclasses import replace

from rules.view.picture import SeenCreature, TablePicture


def disguised(players: TablePicture, gms: TablePicture) -> TablePicture:
    """A neighbour that the GM runs covers best, since the GM is busy anyway. Nobody is told too early to play."""
    seen, true = players.encounter, gms.encounter
    if not (seen and true and true.turn) or seen.turn:
        return players
    place = [each.id for each in true.order].index(true.turn.id)
    earlier, later = _in_sight(true.order[:place], players), _in_sight(true.order[place:], players)
    if later and _is_the_gms(later[0]) and not (earlier and _is_the_gms(earlier[-1])):
        seen = replace(seen, turn=later[0], up_next=next(iter(later[1:] + earlier), None))
    elif earlier:
        seen = replace(seen, turn=earlier[-1], up_next=next(iter(later + earlier[:-1]), None))
    return replace(players, encounter=seen)


def _in_sight(creatures: list[SeenCreature], players: TablePicture) -> list[SeenCreature]:
    seen = (players.creatures[each.id] for each in creatures if each.id in players.creatures)
    return [each for each in seen if each.state != "dead" and not (each.shares_turn and each.controller)]


def _is_the_gms(creature: SeenCreature) -> bool:
    return not creature.is_character and not creature.controller
