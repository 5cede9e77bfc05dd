"""The date of the next game. It is typed and shown in the campaign's time zone."""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from campaign.accounts.time_zones import known_zones
from campaign.models import Campaign, Membership, random_id
from campaign.play.services import note
from turnwright.pages.books.command_forms import CommandForm, Commands

USUAL_LENGTH = timedelta(hours=4)
YEARS = range(2000, 2200)


def upcoming_game(campaign: Campaign) -> datetime | None:
    """It stays upcoming while it is being played."""
    is_over = campaign.next_game is None or campaign.next_game + USUAL_LENGTH < timezone.now()
    return None if is_over else campaign.next_game


class MomentField(forms.DateTimeField):
    def to_python(self, value: Any) -> datetime | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code == "ambiguous_timezone":
                raise forms.ValidationError("The clocks change at that hour. Choose another time.") from None
            raise


class NextGameForm(CommandForm):
    button = "Save the date"

    when = MomentField(
        label="Date and time",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    zone = forms.ChoiceField(label="Time zone", choices=known_zones)

    def __init__(self, request: HttpRequest, member: Membership, prefix: str = "date") -> None:
        super().__init__(request, member, prefix)
        campaign = member.campaign
        self.initial["zone"] = campaign.time_zone
        if campaign.next_game and campaign.next_game > timezone.now():
            self.initial["when"] = timezone.make_naive(campaign.next_game, ZoneInfo(campaign.time_zone))

    def full_clean(self) -> None:
        zone = self.data.get(self.add_prefix("zone"))
        with timezone.override(zone if zone in known_zones() else UTC):
            super().full_clean()

    def clean_when(self) -> datetime | None:
        when: datetime | None = self.cleaned_data["when"]
        if when and when.year not in YEARS:
            raise forms.ValidationError(f"Check the year: it reads {when.year}.")
        if when and when < timezone.now() and when != self.member.campaign.next_game:
            raise forms.ValidationError("That time has passed. Check the date and the time zone.")
        return when

    def commands(self) -> Commands:
        return []

    def save_besides(self) -> None:
        campaign, when, zone = self.member.campaign, self.cleaned_data["when"], self.cleaned_data["zone"]
        is_news = when and when != campaign.next_game
        Campaign.objects.filter(pk=campaign.pk).update(
            next_game=when,
            time_zone=zone,
            next_game_uid=_uid_after_setting(campaign, when),
            next_game_sequence=F("next_game_sequence") + 1,
        )
        if is_news:
            note(
                campaign, self.member.user, f"The next game is on {when:%A} {when.day} {when:%B %Y at %H:%M} ({zone})."
            )


def _uid(campaign: Campaign) -> str:
    """A date that an import or the first release stored has none, and is known by its day."""
    if campaign.next_game and not campaign.next_game_uid:
        return f"{campaign.pk}-{campaign.next_game.astimezone(UTC):%Y%m%d}"
    return campaign.next_game_uid


def _uid_after_setting(campaign: Campaign, when: datetime | None) -> str:
    """A game that has yet to begin is being moved. After that, a new date is a new game."""
    was_played = campaign.next_game and campaign.next_game <= timezone.now() and when != campaign.next_game
    return random_id() if was_played else _uid(campaign) or random_id()


def calendar_file(campaign: Campaign, start: datetime, address: str) -> bytes:
    """In UTC, which every calendar shows at the right hour wherever its owner is."""
    from icalendar import Calendar, Event  # Imported here: it adds 3 MB to a server that seldom needs it.

    start = start.astimezone(UTC)
    event = Event()
    event.add("uid", f"{_uid(campaign)}@turnwright")
    event.add("sequence", campaign.next_game_sequence)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start)
    event.add("dtend", start + USUAL_LENGTH)
    event.add("summary", campaign.name)
    event.add("url", address)
    calendar = Calendar()
    calendar.add("prodid", "-//Turnwright//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return calendar.to_ical()
