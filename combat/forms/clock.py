"""Times, lengths of time and calendars, as people type them."""

import re

from django import forms
from django.http import QueryDict

from campaign.web.old_pages import GuardedForm
from combat.forms.fields import Body, whole_number
from rules import Malformed, Stale
from rules.core.time.calendar import DAY, HOUR, Calendar

UNITS = {"minutes": 1, "hours": HOUR, "days": DAY}
LONGEST = 366 * DAY

_TIME = re.compile(r"([0-9]{1,2})(?:[:.h ]?([0-9]{2}))? ?(?:([ap])\.?m\.?)?")
_NAMED_TIMES = {"midnight": "0", "dawn": "6", "noon": "12", "midday": "12"}
_SEPARATOR = re.compile(r"[\n,;\t]")
_LIST_MARK = re.compile(r"^(?:[-*•]|[0-9]+[.)])\s+")
_DAYS = r"\(?([0-9]{1,9})(?: ?days?)?\)?"
_NAME_AND_DAYS = re.compile(rf"(.+?)[ :=–—-]+{_DAYS}", re.IGNORECASE)


def read_time(typed: str) -> Body:
    text = " ".join(typed.lower().split())
    if found := _TIME.fullmatch(_NAMED_TIMES.get(text, text)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return {"hour": hour % 12 + (12 if half == "p" else 0) if half else hour, "minute": minute}
    raise Malformed(f"“{typed.strip()[:40]}” is not a time of day. Write it like 14:30 or 2:30 pm.")


def read_length_of_time(form: QueryDict) -> Body:
    minutes = whole_number(form.get("length", ""), "How long") * UNITS.get(form.get("unit", ""), 1)
    if not 1 <= minutes <= LONGEST:
        raise Malformed("From a minute to 366 days can pass at once. To go back, use Undo or set the date.")
    return {"minutes": minutes}


class CalendarForm(GuardedForm):
    months = forms.CharField(required=False)
    weekdays = forms.CharField(required=False)

    def __init__(self, saved: Calendar, data: QueryDict | None = None) -> None:
        months = "\n".join(f"{month.name}, {month.days}" for month in saved.months)
        super().__init__(data, initial={"months": months, "weekdays": "\n".join(saved.weekdays)})


def read_calendar(sent: QueryDict, saved: Calendar) -> Body:
    form = CalendarForm(saved, sent)
    if not form.is_valid():
        error = Stale if form.is_out_of_date else Malformed
        raise error(" ".join(str(message) for messages in form.errors.values() for message in messages))
    return {"months": _months(form.cleaned_data["months"]), "weekdays": _items(form.cleaned_data["weekdays"])}


def _items(typed: str) -> list[str]:
    items = (_LIST_MARK.sub("", " ".join(item.split())) for item in _SEPARATOR.split(typed))
    return [item for item in items if item]


def _months(typed: str) -> list[Body]:
    """A month's days follow its name, in the same item or as the next one."""
    months: list[Body] = []
    for item in _items(typed):
        if not (days := re.fullmatch(_DAYS, item, re.IGNORECASE)):
            months.append({"name": item})
        elif months and "days" not in months[-1]:
            months[-1]["days"] = int(days[1])
        else:
            raise Malformed(f"“{item}” follows no month’s name. Write each month like “Thaw, 30”.")
    for month in months:
        if "days" not in month and (both := _NAME_AND_DAYS.fullmatch(month["name"][:200])):
            month.update(name=both[1], days=int(both[2]))
    return months
