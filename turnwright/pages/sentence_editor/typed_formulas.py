"""Formulas as people type them, such as `1d8 + half their level`, to and from what is stored."""

import re
from collections.abc import Mapping

from rules.mechanics import formulas
from rules.mechanics.formulas import NUMBERS, WHOSE

_OWNERS = {"my": "", "your": "", "the user's": "", "their": "their.", "its": "their."}
_OWNERS |= {"the target's": "target.", "target's": "target."}
_SHARES = {"half": "/ 2", "a third": "/ 3", "a quarter": "/ 4", "twice": "* 2", "double": "* 2"}
_SIGNS = {"plus": "+", "minus": "-", "times": "*", "x": "*", "per": "*", "for each": "*", "divided by": "/"}
_SIGNS |= {"the lower of": "min", "the higher of": "max"}
_SYMBOLS = str.maketrans("−–×÷’", "--*/'")
_DICE = re.compile(r"[-+ 0-9d]*")


def _tidy(text: str) -> str:
    return " ".join(text.lower().translate(_SYMBOLS).split())


def _any_of(phrases: Mapping[str, str]) -> str:
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))


def _has_owner(name: str) -> bool:
    return name != "round" and (name not in NUMBERS or NUMBERS[name].of is not None)


class FormulaWords:
    def __init__(self, labels: Mapping[str, str]) -> None:
        """`labels` names the counters, options and resources, by key. The first with a name has it."""
        self.labels = labels
        self._names = {name.replace("_", " "): name for name in NUMBERS}
        for name, number in NUMBERS.items():
            said = _tidy(number.words).removeprefix("the ")
            self._names |= {said: name, said.removesuffix(" modifier"): name}
        named = ((_tidy(label).removeprefix("the "), f"@{key}") for key, label in reversed(list(labels.items())))
        self._names |= {label: name for label, name in named if not _DICE.fullmatch(label)}
        self._phrase = re.compile(
            rf"(?<![\w.@'])(?:(?:({_any_of(_SHARES)}) (?:of )?)?(?:({_any_of(_OWNERS)}) |the )?"
            rf"({_any_of(self._names)})|({_any_of(_SIGNS)}))(?![\w.'])"
        )

    def read(self, typed: str) -> str:
        """Raises ValueError, with a message in the words that were typed."""
        formula = self._phrase.sub(self._as_stored, _tidy(typed[: formulas.MAX_LENGTH * 10]))
        try:
            formulas.parse(formula)
        except ValueError as error:
            raise ValueError(str(error).replace(f"“{formula[:60]}” cannot", f"“{typed.strip()[:60]}” cannot")) from None
        return formula

    def _as_stored(self, found: re.Match[str]) -> str:
        share, owner, name, sign = found.groups()
        if sign:
            return _SIGNS[sign]
        stored = _OWNERS.get(owner, "") + self._names[name]
        return f"({stored} {_SHARES[share]})" if share else stored

    def show(self, formula: int | str) -> str:
        return formulas.NAME.sub(self._as_said, str(formula).replace("*", "×"))

    def _as_said(self, found: re.Match[str]) -> str:
        whose, name = found[1] or "", found[2]
        if name.startswith("@"):
            label = self.labels.get(name[1:], name[1:].replace("_", " "))
            return f"{WHOSE[whose]} {label}" if whose else label
        if name not in NUMBERS:
            return found[0]
        said = NUMBERS[name].words
        return f"{WHOSE[whose]} {said}" if _has_owner(name) else f"the {said.removeprefix('the ')}"
