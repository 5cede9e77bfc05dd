"""What a power does by its plain fields alone: its attack, its save, its damage and its healing."""

from rules.game import Game
from rules.mechanics.language import OutcomeBlock
from rules.mechanics.outcomes.hit_points import Heal
from rules.mechanics.outcomes.rolls import Attack, DamagePart, Save
from rules.sheet import Power


def plain_outcomes(game: Game, power: Power) -> list[OutcomeBlock]:
    system, attack, save = game.system, power.attack, power.save
    damage = [DamagePart(amount=p.dice, damage_types=p.damage_types, persistent=p.persistent) for p in power.damage]
    can_save = save is not None and save.ability in system.saves
    if attack and (attack.versus in system.defenses or attack.versus in system.saves):
        # Beside an attack, the save is a rider on the hit, and the damage is the attack's.
        rider: list[OutcomeBlock] = [Save(ability=save.ability)] if save and can_save else []
        return [Attack(damage=damage, half_on_miss=power.half_on_miss, hit=rider)]
    if save and can_save:
        return [Save(ability=save.ability, damage=damage, half_on_success=save.on_success == "half")]
    if power.healing:
        return [Heal(amount=power.healing)]
    # Damage with no roll often needs something else to happen first, so it is left to the table.
    return []
