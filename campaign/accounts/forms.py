from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest

from campaign.accounts.time_zones import known_zones
from campaign.models import User
from rules.engine.catalogue import systems


def password_input(autocomplete: str) -> forms.PasswordInput:
    return forms.PasswordInput({"autocomplete": autocomplete})


def counted_username(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """The name that wrong passwords count against: one for all its spellings."""
    return ((credentials or {}).get("username") or request.POST.get("username", "")).strip().lower()


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {"invalid_login": "That username and password do not match."}

    def clean_username(self) -> str:
        """Phones capitalise the first letter."""
        typed = self.cleaned_data["username"]
        user = User.objects.named(typed)
        return user.username if user else typed


class CredentialsForm(forms.Form):
    """Gives a new or existing user a username and a password."""

    username = forms.CharField(
        max_length=60, widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
    )
    current_password = forms.CharField(strip=False, widget=password_input("current-password"))
    password = forms.CharField(
        label="New password", strip=False, widget=password_input("new-password"), help_text="At least 8 characters."
    )
    password_again = forms.CharField(label="The same again", strip=False, widget=password_input("new-password"))

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, initial={"username": "" if user.is_guest else user.username})
        self.user = user
        if not (user.pk and user.has_usable_password()):
            del self.fields["current_password"]

    def clean_username(self) -> str:
        username = User.normalize_username(self.cleaned_data["username"])
        if User.objects.named(username) not in (None, self.user):
            raise forms.ValidationError("Someone else has that username.")
        return username

    def clean_current_password(self) -> str:
        if not self.user.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError("That is not your current password.")
        return self.cleaned_data["current_password"]

    def clean_password(self) -> str:
        password_validation.validate_password(self.cleaned_data["password"], self.user)
        return self.cleaned_data["password"]

    def clean_password_again(self) -> str:
        if self.cleaned_data["password_again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")
        return self.cleaned_data["password_again"]

    def save(self) -> User:
        self.user.username = self.cleaned_data["username"]
        self.user.set_password(self.cleaned_data["password"])
        self.user.save()
        return self.user


def games() -> list[tuple[str, str]]:
    """Each edition of a game is a choice of its own."""
    return [
        (f"{system.id}:{edition}", f"{system.title} ({label})" if label else system.title)
        for system in systems().values()
        for edition, label in (system.editions or {"": ""}).items()
    ]


class NewCampaignForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=120)
    game = forms.ChoiceField(choices=games, widget=forms.RadioSelect)
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))

    def clean_time_zone(self) -> str:
        """The browser fills this in, so nobody could correct an error."""
        return zone if (zone := self.cleaned_data["time_zone"]) in known_zones() else "UTC"


class TokenForm(forms.Form):
    label = forms.CharField(label="What is it for?", max_length=60, required=False)
