"""One submitted button or form, as the command that it stands for."""

from django.http import QueryDict

from campaign.models import Membership
from campaign.play.reading import open_scene
from combat.forms.amounts import read_amount
from combat.forms.clock import read_calendar, read_length_of_time, read_time
from combat.forms.effects import read_effect_form
from combat.forms.fields import Body, fill_in, known_fields, whole_number
from combat.forms.foes import read_foe
from combat.forms.grid import read_grid
from combat.forms.rolls import read_roll, read_rolls_in_a_row
from rules import Malformed
from rules.engine.catalogue import systems
from rules.system import System


def read_command(form: QueryDict, member: Membership) -> Body:
    system = systems()[member.campaign.system]
    command = known_fields(form.get("command", "")) | _typed_phrases(form, member, system)
    fill_in(command, form)
    read_grid(command, form, system)
    if not command.get("outcome"):
        is_total = form.get("roll_is") == "total"
        read = read_rolls_in_a_row if "in_a_row" in form else read_roll
        command |= read(form.get("roll", ""), is_total=is_total, natural=form.get("natural", ""))
    _check_choices(form)
    _tidy_targets(command)
    during = form.get("during") if _belongs_to_a_turn(command) else None
    if form.get("insist"):
        command = command | {"overrule": True} if member.is_gm else {"type": "ask_gm", "command": command}
    if key := form.get("key"):
        command["key"] = key
    if during:
        command["during"] = whole_number(during, "Turn")
    return command


def _belongs_to_a_turn(command: Body) -> bool:
    """What a creature does, its pips, and what is timed from now. Damage and prompts are as true a turn later."""
    return command.get("type") in ("next_turn", "adjust") or "actor" in command or "turn" in str(command.get("until"))


def _typed_phrases(form: QueryDict, member: Membership, system: System) -> Body:
    if "again" in form:
        return known_fields(form.get("again", ""))
    if "effect" in form:
        return read_effect_form(form, system)
    if "max_hp" in form or "pasted" in form:
        return read_foe(form, member)
    if "amount" in form:
        return read_amount(form.get("amount", ""), system, is_damage="is_damage" in form)
    if "time" in form:
        return read_time(form.get("time", ""))
    if "length" in form:
        return read_length_of_time(form)
    if "months" in form:
        return read_calendar(form, open_scene(member.campaign).calendar())
    return {}


def _check_choices(form: QueryDict) -> None:
    """A browser cannot require one of a group of checkboxes, so the form lists such groups as `needs`."""
    if any(not form.get(name) for name in form.getlist("needs")):
        raise Malformed("Choose a target first.")


def _tidy_targets(command: Body) -> None:
    """One target is sent as `target`, so that the rules can refuse it where they would skip one of several."""
    targets = command.get("targets")
    if command.get("type") == "add_effect" and isinstance(targets, list) and len(targets) == 1:
        command["target"] = command.pop("targets")[0]
