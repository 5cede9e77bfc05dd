from functools import cache
from zoneinfo import available_timezones


@cache
def known_zones() -> dict[str, str]:
    """Each zone's name, with the way that a list shows it."""
    return {zone: zone.replace("_", " ") for zone in sorted(available_timezones()) if "/" in zone or zone == "UTC"}
