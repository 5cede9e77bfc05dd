"""What one cell or one form changes of a rule's setting. The rest of it is left as it is."""

from collections.abc import Mapping
from typing import Any

from campaign.models import Membership
from campaign.play.house_rules import change_rule
from rules import Malformed, RuleSetting

SWITCH = {"inherit": None, "on": True, "off": False}


def change(
    gm: Membership, rule_id: str, creature_id: str, choice: str, options: Mapping[str, Any] | None = None
) -> None:
    """Without a creature, `choice` is whom the rule applies to. With one, it is a key of `SWITCH`.

    A rule for nobody is for nobody: those who were switched on follow the row again.
    """
    if creature_id and choice not in SWITCH:
        raise Malformed("Choose inherit, on or off.")

    def changed(setting: RuleSetting) -> dict[str, Any]:
        body = setting.model_dump()
        part = body["characters"].setdefault(creature_id, {}) if creature_id else body
        part |= {"enabled": SWITCH[choice]} if creature_id else {"applies_to": choice}
        if choice == "nobody":
            for own in (each for each in body["characters"].values() if each["enabled"]):
                own["enabled"] = None
        if options is not None:
            part["options"] = dict(options)
        return body

    change_rule(gm.campaign, gm.user, rule_id, changed)
