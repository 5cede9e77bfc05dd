from functools import cache
from zoneinfo import available_timezones


@cache
def known_zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
