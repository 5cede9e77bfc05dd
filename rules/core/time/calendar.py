"""What the day and the hour are called. Setting them passes no time."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.command import Command
from rules.core.words import plural
from rules.errors import Malformed
from rules.fields import Model, Name, Whole
from rules.game import Game
from rules.memory import Slot
from rules.rule import Rule
from rules.state import Document, Table

HOUR = 60
DAY = 24 * HOUR
DAWN = 6 * HOUR
DUSK = 18 * HOUR

rule = Rule()


class Month(Model):
    name: Name
    days: Annotated[int, Field(ge=1, le=1000), Whole] = 30


class Calendar(Model):
    """A *moment* is a count of minutes from the midnight that begins its first day, or year 1."""

    began: int = Field(8 * HOUR, description="The moment at which no game time had passed.")
    months: list[Month] = []
    weekdays: list[str] = []
    first_weekday: int = Field(0, description="Which of the weekdays its first day is.")

    @property
    def days_in_a_year(self) -> int:
        return sum(month.days for month in self.months)

    def date(self, moment: int) -> "Date":
        days, minute = divmod(moment, DAY)
        weekday = self.weekdays[(days + self.first_weekday) % len(self.weekdays)] if self.weekdays else ""
        if not self.months:
            return Date(None, "", days + 1, weekday, *divmod(minute, HOUR))
        year, days = divmod(days, self.days_in_a_year)
        for month in self.months:
            if days < month.days:
                break
            days -= month.days
        return Date(year + 1, month.name, days + 1, weekday, *divmod(minute, HOUR))


@dataclass(frozen=True)
class Date:
    year: int | None
    month: str
    day: int
    weekday: str
    hour: int
    minute: int

    def __str__(self) -> str:
        return f"{self.day_words}, {self.time_words}"

    @property
    def day_words(self) -> str:
        day = f"{self.day} {self.month} {self.year}" if self.month else f"Day {self.day}"
        return f"{self.weekday}, {day}" if self.weekday else day

    @property
    def time_words(self) -> str:
        return f"{self.hour:02}:{self.minute:02}"

    @property
    def is_daytime(self) -> bool:
        return DAWN <= self.hour * HOUR < DUSK


CALENDAR = Slot("calendar", Calendar)


def moment(table: Table) -> int:
    return CALENDAR.read(table).began + table.game_minutes


def today(table: Table, minutes_on: int = 0) -> Date:
    return CALENDAR.read(table).date(moment(table) + minutes_on)


def date_in(document: Document) -> Date:
    """Reads a stored table's date without loading its creatures."""
    return today(Table.model_validate(document | {"creatures": {}}))


def minutes_until_dawn(table: Table) -> int:
    return (DAWN - moment(table)) % DAY or DAY


class SetClock(Command):
    """Says what the date and time are now. Nothing runs out, and what is left out stays as it is."""

    type: Literal["set_clock"] = "set_clock"
    year: Annotated[int, Field(ge=-1_000_000, le=1_000_000), Whole] | None = None
    month: Name | None = None
    day: Annotated[int, Field(ge=1, le=1_000_000), Whole] | None = None
    weekday: Name | None = None
    hour: Annotated[int, Field(ge=0, le=23), Whole] | None = None
    minute: Annotated[int, Field(ge=0, le=59), Whole] | None = None


class SetCalendar(Command):
    """Names the months and the days of the week. Without months, days are counted from 1."""

    type: Literal["set_calendar"] = "set_calendar"
    months: Annotated[list[Month], Field(max_length=60)] = []
    weekdays: Annotated[list[Name], Field(max_length=30)] = []


def _place(name: str, names: list[str], kind: str) -> int:
    folded = [each.casefold() for each in names]
    if name.casefold() not in folded:
        raise Malformed(f"The calendar has no {kind} called “{name}”.")
    return folded.index(name.casefold())


def _days_before(calendar: Calendar, year: int | None, month: str, day: int) -> int:
    if not month:
        return day - 1
    place = _place(month, [each.name for each in calendar.months], "month")
    if day > (named := calendar.months[place]).days:
        raise Malformed(f"{named.name} has only {plural(named.days, 'day')}.")
    earlier_months = sum(each.days for each in calendar.months[:place])
    return ((1 if year is None else year) - 1) * calendar.days_in_a_year + earlier_months + day - 1


def _set(game: Game, calendar: Calendar, days: int, minute_of_day: int, weekday: str) -> None:
    calendar.began = days * DAY + minute_of_day - game.table.game_minutes
    if weekday:
        calendar.first_weekday = (_place(weekday, calendar.weekdays, "weekday") - days) % len(calendar.weekdays)
    CALENDAR.write(game.table, calendar)


@rule.handles(SetClock)
def set_clock(game: Game, command: SetClock) -> None:
    calendar, now = CALENDAR.read(game.table), today(game.table)
    if command.year is not None and not calendar.months:
        raise Malformed("Name the months before you set a year.")
    year = now.year if command.year is None else command.year
    hour = now.hour if command.hour is None else command.hour
    minute = now.minute if command.minute is None else command.minute
    days = _days_before(calendar, year, command.month or now.month, command.day or now.day)
    _set(game, calendar, days, hour * HOUR + minute, command.weekday or "")
    game.tell("clock_set", f"It is {today(game.table)}.")


@rule.handles(SetCalendar)
def set_calendar(game: Game, command: SetCalendar) -> None:
    month_names = [month.name for month in command.months]
    for names in (month_names, command.weekdays):
        if twice := next((name for place, name in enumerate(names) if _place(name, names, "") != place), None):
            raise Malformed(f"“{twice}” is named twice.")
    old, now = CALENDAR.read(game.table), today(game.table)
    calendar = Calendar(months=command.months, weekdays=command.weekdays)
    # Today keeps its date where the new calendar has it, and otherwise its place in the year.
    days, minute_of_day = divmod(moment(game.table), DAY)
    if any(month.name == now.month and month.days >= now.day for month in calendar.months):
        days = _days_before(calendar, now.year, now.month, now.day)
    elif now.year is not None:
        in_the_year = min(days % old.days_in_a_year, (calendar.days_in_a_year or old.days_in_a_year) - 1)
        days = (now.year - 1) * calendar.days_in_a_year + in_the_year
    _set(game, calendar, days, minute_of_day, now.weekday if now.weekday in calendar.weekdays else "")
    game.tell("calendar_set", f"The calendar has changed. It is {today(game.table)}.")
