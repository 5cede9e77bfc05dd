"""Coins and items as people type them."""

import re
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms

from rules.core.party.coins import as_change, largest_first
from rules.fields import one_line

_METALS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp", "astral": "ad"}
_SUM = re.compile(
    r"(?P<whole>\d{1,3}(?:[, ]\d{3}){1,2}(?!\d)|\d{1,9})(?:[.,](?P<part>\d{1,2}))?(?![.,]?\d)"
    r" ?(?P<coin>(?!and\b)[a-z]+)?(?: (?:piece|coin|diamond)s?)?(?:[ ,;+&.]|and\b)*"
)
_COUNT_FIRST = re.compile(
    r"(?P<count>\d{1,6})(?: ?[x×*] | ?× ?| (?!(?:ft|feet|foot|m|lbs?|[csegp]p)\b))(?P<name>.+)", re.I
)
# A bare number in brackets stays in the name: it is as often a wand's charges as a count.
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?: [x×*] ?| ?×| \([x×](?=\d+\)))(?P<count>\d{1,6})\)?", re.I)


class CoinsField(forms.CharField):
    def __init__(self, worth: Mapping[str, int], label: str = "Coins", help_text: str = "") -> None:
        widget = forms.TextInput({"placeholder": "120 gp, 5 sp", "autocomplete": "off"})
        super().__init__(label=label, help_text=help_text, max_length=200, required=False, widget=widget)
        self.worth = worth

    def clean(self, value: Any) -> dict[str, int]:
        text = one_line(super().clean(value)).lower()
        coins: Counter[str] = Counter()
        while text:
            if not (found := _SUM.match(text)):
                raise forms.ValidationError(f"“{text}” is not a sum of coins. Write it like 1,200 gp, 5 sp.")
            coins += self._coins(found)
            text = text[found.end() :]
        return dict(coins)

    def _coins(self, found: re.Match[str]) -> Counter[str]:
        word = found["coin"] or "gp"
        by_initial = {kind[0]: kind for kind in self.worth}
        kind = _METALS.get(word.removesuffix("s")) or by_initial.get(word) or word
        if kind not in self.worth:
            raise forms.ValidationError(
                f"This game has no “{word}”. Its coins are {', '.join(largest_first(self.worth))}."
            )
        coppers = Decimal(f"0.{found['part'] or 0}") * self.worth[kind]
        if coppers % 1:
            raise forms.ValidationError("There is no coin smaller than a copper piece.")
        return Counter({kind: int(re.sub(r"\D", "", found["whole"]))}) + as_change(int(coppers), self.worth)


class ItemsField(forms.CharField):
    def __init__(self) -> None:
        widget = forms.Textarea({"rows": 3, "placeholder": "2 × Potion of healing\nSilver key"})
        super().__init__(label="Items, one on each line", max_length=10_000, required=False, widget=widget)

    def clean(self, value: Any) -> dict[str, int]:
        items: Counter[str] = Counter()
        for typed in super().clean(value).splitlines():
            if line := one_line(typed).lstrip("-•* "):
                found = _COUNT_FIRST.fullmatch(line) or _COUNT_LAST.fullmatch(line)
                name, count = (found["name"], int(found["count"])) if found else (line, 1)
                if len(name) > 120:
                    raise forms.ValidationError(f"“{name[:30]}…” is too long for a name: the most is 120 characters.")
                items[name] += count
        return dict(items)
