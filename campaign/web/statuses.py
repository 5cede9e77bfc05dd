from rules import Malformed, NotYours, RulesError, Stale, Unknown


class TooOften(RulesError):
    code = "too_often"


_STATUSES = {Malformed: 400, NotYours: 403, Unknown: 404, Stale: 409, TooOften: 429}


def status_of(error: RulesError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
