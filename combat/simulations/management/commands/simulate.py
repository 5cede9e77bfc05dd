from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.text import slugify

from campaign.characters.management.commands.read_sheets import read_or_refuse
from rules import OptionalRule, RulesError, RuleSetting, Sheet, optional_rules
from rules.engine.catalogue import systems
from rules.errors import validate
from rules.mechanics.house_rule import OWN
from rules.simulation import verdicts
from rules.simulation.plan import Assumptions, Plan
from rules.simulation.report import Findings, findings, telling_logs
from rules.simulation.staging import stage
from rules.simulation.workers import play_in_workers
from rules.workshop.checking import read_file
from rules.workshop.interpreter import interpret


class Command(BaseCommand):
    help = "Plays a fight out from files, with a rested party. It stores nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", choices=sorted(systems()), required=True)
        parser.add_argument("--edition", default="", help="2024 for 5e, or legacy for Pathfinder.")
        parser.add_argument("--party", type=Path, nargs="+", required=True, metavar="FILE")
        parser.add_argument("--foes", type=Path, nargs="+", required=True, metavar="FILE")
        parser.add_argument("--pick", nargs="+", default=[], metavar="NAME[=COUNT]", help="Default: one of each foe.")
        parser.add_argument("--library", type=Path, nargs="+", default=[], metavar="FILE", help="Files of spells.")
        rule = "RULE[,OPTION=VALUE…]"
        parser.add_argument("--rule", nargs="+", default=[], metavar=rule, help="In force: a rule's id, or its file.")
        parser.add_argument("--compare", nargs="+", default=[], metavar=rule, help="Plays it again with these too.")
        parser.add_argument(
            "--assume", nargs="+", default=[], metavar="NAME=VALUE", help=", ".join(Assumptions.model_fields)
        )
        parser.add_argument("--runs", type=int, default=500)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--log", choices=["typical", "worst"], help="Prints that fight too.")
        parser.add_argument("--json", action="store_true", help="Prints every figure, as JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            plan = _plan(options)
            stage(plan, plan.rulebooks()[-1])
            *_, series = play_in_workers(plan)
        except RulesError as error:
            raise CommandError(error.message) from None
        found = findings(series)
        assert found
        self.stdout.write(found.model_dump_json(indent=1) if options["json"] else "\n".join(_lines(found)))
        if options["log"]:
            self.stdout.write("\n".join(["", *(text for _, text in telling_logs(series[-1])[options["log"]])]))


def _plan(options: dict[str, Any]) -> Plan:
    system, own_rules = options["system"], dict[str, Any]()
    if options["edition"] not in ("", *systems()[system].editions):
        raise CommandError(f"{systems()[system].title} has no edition called “{options['edition']}”.")
    party, foes = (
        [each.sheet for file in options[side] for each in read_or_refuse(file, system, options["library"]).sheets]
        for side in ("party", "foes")
    )
    return validate(
        Plan,
        {
            "characters": {f"pc{number}": sheet for number, sheet in enumerate(party, 1)},
            "foes": [_picked(each, foes) for each in options["pick"]] or [{"sheet": sheet} for sheet in foes],
            "settings": dict(_setting(each, system, own_rules) for each in options["rule"]),
            "compare": dict(_setting(each, system, own_rules) for each in options["compare"]),
            "own_rules": own_rules,
            "assumptions": _pairs(options["assume"]),
            "rested": True,
            **{name: options[name] for name in ("system", "edition", "runs", "seed")},
        },
    )


def _pairs(texts: list[str]) -> dict[str, str]:
    return {name.strip(): value.strip() for name, _, value in (text.partition("=") for text in texts)}


def _picked(text: str, sheets: list[Sheet]) -> dict[str, Any]:
    ((name, count),) = _pairs([text]).items()
    if not (sheet := next((each for each in sheets if each.name.casefold() == name.casefold()), None)):
        raise CommandError(f"No foe in those files is called “{name}”.")
    return {"sheet": sheet, "count": count or 1}


def _setting(text: str, system: str, own_rules: dict[str, Any]) -> tuple[str, RuleSetting]:
    """A rule from a file is added to `own_rules`. The option `applies_to` says whom it is for."""
    name, *pairs = text.split(",")
    rule: OptionalRule[Any] | None = next((each for each in optional_rules(system) if each.id == name), None)
    if not rule:
        try:
            document = read_file(Path(name).read_bytes())
        except OSError as error:
            raise CommandError(f"“{name}” is no rule of this game, nor a file that opens: {error.strerror}.") from None
        rule = interpret(OWN + slugify(document.title), document, (system,))
        own_rules[rule.id] = document.stored()
    options = _pairs(pairs)
    return rule.id, rule.read_setting({"applies_to": options.pop("applies_to", rule.suits), "options": options})


def _lines(found: Findings) -> list[str]:
    report = found.result
    lines = [verdicts.verdict(report), f"{report.runs:,} fights. Margins are for 95%."]
    for risk in report.characters.values():
        lines.append(
            f"  {risk.name}: drops {verdicts.percent(risk.dropped.value)}, dies {verdicts.percent(risk.died.value)}"
        )
    lines += [f"  Never used by {who}: {', '.join(names)}" for who, names in report.unused.items()]
    if found.compared:
        lines += ["", verdicts.comparison(found)]
    for each in found.differences:
        noise = " (noise)" if each.is_noise else ""
        lines.append(f"  {each.label}: {verdicts.before_and_after(each)}, {verdicts.change_in_words(each)}{noise}")
    return lines
