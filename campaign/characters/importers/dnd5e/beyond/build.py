"""A character's choices, and the scores and bonuses that follow from them."""

import re
from collections import defaultdict

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.beyond.by_hand import ByHand, Setting
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import ABILITIES, modifier, tidy

ABILITY_BY_ID = dict(enumerate(ABILITIES, start=1))
_PROFICIENCY_BONUS = 1
_CHANGES_A_ROLL = ("bonus", "set", "damage", "advantage", "disadvantage")
_HARMLESS = re.compile(r"-score|^(?:magic|subclass|hit-points|passive-.*)$")


def _die(each: Fields) -> str:
    return at(each, "dice.diceString") or at(each, "die.diceString") or ""


def _worded(each: Fields) -> str:
    amount = _die(each) or (f"{each['value']:+}" if each.get("value") else "")
    limit = f"({tidy(each['restriction'])[:60]})" if each.get("restriction") else ""
    return tidy(f"{each['type']} {amount}: {each['subType'].replace('-', ' ')} {limit}").replace(" :", ":")


def in_use(item: Fields) -> bool:
    definition = item["definition"]
    attuned = item.get("isAttuned") or not definition.get("canAttune")
    return bool(item.get("equipped") and attuned and not definition.get("isConsumable"))


def features_of(taken: Fields) -> list[Fields]:
    """Only the features that its level has reached."""
    features = taken.get("classFeatures") or []
    return [each for each in features if (each["definition"].get("requiredLevel") or 1) <= taken["level"]]


class Build:
    def __init__(self, record: Fields) -> None:
        self.record = record
        self.classes: list[Fields] = record["classes"]
        self.by_hand = ByHand(record)
        self.inventory: list[Fields] = record.get("inventory") or []
        self.level: int = sum(whole(taken, "level") for taken in self.classes)
        self.proficiency = 2 + (self.level - 1) // 4
        self._modifiers: dict[tuple[str, str], list[Fields]] = defaultdict(list)
        self._applied: set[int] = set()
        for each in self._active_modifiers():
            self._modifiers[each["type"], each["subType"]].append(each)
        self.abilities = {key: modifier(self._score(stat, ABILITIES[key])) for stat, key in ABILITY_BY_ID.items()}

    def _active_modifiers(self) -> list[Fields]:
        """The file also lists those of items that are only carried, and a second class's saving throws."""
        later = [taken for taken in self.classes if taken.get("isStartingClass") is False]
        later_features = {each["definition"]["id"] for taken in later for each in features_of(taken)}
        later_proficiencies = {
            each["definition"]["id"]
            for taken in later
            for each in features_of(taken)
            if each["definition"]["name"] == "Proficiencies" or each["definition"]["name"].startswith("Core ")
        }
        active = []
        for source, modifiers in self.record["modifiers"].items():
            for each in modifiers or [] if source != "item" else []:
                feature = each.get("componentId") if source == "class" else None
                second_save = feature in later_proficiencies and each["subType"].endswith("-saving-throws")
                if not second_save and not (feature in later_features and each.get("availableToMulticlass") is False):
                    active.append(each)
        worn = (item["definition"] for item in self.inventory if in_use(item))
        return active + [
            each
            for definition in worn
            for each in definition.get("grantedModifiers") or []
            if not (definition.get("attackType") and each["type"] == "damage")
        ]

    def modifiers(self, kind: str, *subjects: str) -> list[Fields]:
        return [each for subject in subjects for each in self._modifiers.get((kind, subject), [])]

    def subjects(self, kind: str) -> list[str]:
        return [subject for each_kind, subject in self._modifiers if each_kind == kind]

    def ability(self, stat: int | None) -> int:
        return self.abilities[ABILITY_BY_ID[stat]] if stat else 0

    def amount(self, each: Fields) -> int:
        self._applied.add(id(each))
        proficiency = self.proficiency if _PROFICIENCY_BONUS in (each.get("bonusTypes") or []) else 0
        return (each.get("value") or 0) + self.ability(each.get("statId")) + proficiency

    def bonus(self, *subjects: str) -> int:
        """Only what always applies."""
        return sum(map(self.amount, self.always("bonus", *subjects)))

    def always(self, kind: str, *subjects: str) -> list[Fields]:
        return [each for each in self.modifiers(kind, *subjects) if not each.get("restriction") and not _die(each)]

    def highest(self, *subjects: str, default: int = 0) -> int:
        """The highest value that any `set` modifier gives."""
        return max(map(self.amount, self.modifiers("set", *subjects)), default=default)

    def training_set_by_hand(self, setting: Setting, of: int) -> int | None:
        shares = {1: 0, 2: self.proficiency // 2, 3: self.proficiency, 4: 2 * self.proficiency}
        return shares.get(self.by_hand.get(setting, of))

    def unapplied(self) -> list[str]:
        """The modifiers that no total has taken in."""
        left = (each for group in self._modifiers.values() for each in group if id(each) not in self._applied)
        return [
            _worded(each) for each in left if each["type"] in _CHANGES_A_ROLL and not _HARMLESS.search(each["subType"])
        ]

    def training(self, *subjects: str) -> int:
        shares = {"expertise": 2 * self.proficiency, "proficiency": self.proficiency}
        shares |= {"half-proficiency-round-up": (self.proficiency + 1) // 2, "half-proficiency": self.proficiency // 2}
        return next((share for kind, share in shares.items() if self.modifiers(kind, *subjects)), 0)

    def _score(self, stat: int, name: str) -> int:
        def given(part: str) -> int:
            return next((each.get("value") or 0 for each in self.record.get(part) or [] if each["id"] == stat), 0)

        increases = sum(each.get("value") or 0 for each in self.modifiers("bonus", f"{name}-score"))
        set_by_items = [each.get("value") or 0 for each in self.modifiers("set", f"{name}-score")]
        return given("overrideStats") or max([given("stats") + given("bonusStats") + increases, *set_by_items])
