"""A Foundry character's modifiers and proficiency ranks, which follow from its ancestry, class and feats."""

from collections import Counter

from campaign.characters.importers.building import Fields
from campaign.characters.importers.pf2e.foundry_rules import Rules
from campaign.characters.importers.pf2e.stat_block import trained
from campaign.characters.importers.reading import Unreadable
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import ABILITIES, keyword

_BOOSTS_ARE_HALVED_FROM = 4


def slug(item: Fields) -> str:
    return str(at(item, "system.slug") or keyword(item["name"]).replace(" ", "-"))


class Build:
    def __init__(self, record: Fields) -> None:
        self.system, self.items = record["system"], record["items"]
        self.level = whole(self.system, "details.level.value")
        self.ancestry, self.taken = self._one("ancestry"), self._one("class")
        self.abilities = self._abilities()
        self.slugs = {slug(item) for item in self.of_type("feat")}
        known = {"actor.level": self.level}
        for key, mod in self.abilities.items():
            known |= {f"actor.abilities.{key}.mod": mod, f"actor.system.abilities.{key}.mod": mod}
        facts = {
            f"class:{slug(self.taken)}",
            *(f"{kind}:{each}" for each in self.slugs for kind in ("feat", "feature")),
        }
        self.rules = Rules(self.items, known, facts)
        self._ranks = self._all_ranks()

    def of_type(self, *kinds: str) -> list[Fields]:
        return [item for item in self.items if item["type"] in kinds]

    def rank(self, name: str) -> int:
        """0 for untrained, to 4 for legendary."""
        return self._ranks.get(name, 0)

    def proficiency(self, rank: int) -> int:
        return trained(self.level, 2 * rank)

    def _one(self, kind: str) -> Fields:
        if not (found := self.of_type(kind)):
            raise Unreadable(f"it has no {kind} yet, so its numbers cannot be worked out.")
        return found[0]

    def _abilities(self) -> dict[str, int]:
        if self.system.get("abilities"):
            return {key: whole(self.system, f"abilities.{key}.mod", 0) for key in ABILITIES}
        ancestry, key_ability = self.ancestry["system"], at(self.taken, "system.keyAbility", {})
        alternate = ancestry.get("alternateAncestryBoosts")
        flaws = [*([] if alternate else _chosen(ancestry.get("flaws"))), *at(ancestry, "voluntary.flaws", [])]
        boosts = [*(alternate or _chosen(ancestry.get("boosts"))), *filter(None, [at(ancestry, "voluntary.boost")])]
        boosts += [each for item in self.of_type("background") for each in _chosen(item["system"].get("boosts"))]
        boosts += _chosen({"key": key_ability})
        by_level = at(self.system, "build.attributes.boosts", {})
        boosts += [each for level, chosen in by_level.items() if int(level) <= self.level for each in chosen]
        counts = Counter(boosts)
        counts.subtract(flaws)
        return {key: counts[key] - (max(0, counts[key] - _BOOSTS_ARE_HALVED_FROM) + 1) // 2 for key in ABILITIES}

    def _all_ranks(self) -> dict[str, int]:
        taken = self.taken["system"]
        found = [(name, whole(taken, name, 0)) for name in ("perception", "spellcasting")]
        found += [each for part in ("savingThrows", "defenses", "attacks") for each in taken.get(part, {}).items()]
        for part in ("skills", "saves", "proficiencies.attacks", "proficiencies.defenses"):
            found += [(name, at(each, "rank", 0)) for name, each in at(self.system, part, {}).items()]
        for item in self.items:
            found += [(name, 1) for name in at(item, "system.trainedSkills.value", [])]
            raised = at(item, "system.subfeatures.proficiencies", {})
            found += [(name, at(each, "rank", 0)) for name, each in raised.items()]
        found += self.rules.ranks()
        return dict(sorted((each for each in found if isinstance(each[1], int)), key=lambda each: each[1]))


def _chosen(choices: Fields | None) -> list[str]:
    """A choice of one needs no choosing."""
    picks = (
        each.get("selected") or (len(each.get("value", [])) == 1 and each["value"][0])
        for each in (choices or {}).values()
    )
    return [pick for pick in picks if pick]
