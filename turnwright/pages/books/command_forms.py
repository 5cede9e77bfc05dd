"""Forms that send commands. A page has several, and each takes only the POST that names it."""

import json
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.models import Membership, random_id
from campaign.play.services import perform
from campaign.web.statuses import status_of
from rules import Objection, RulesError
from turnwright.pages.books.receipts import keep_receipt, take_receipt

Commands = list[dict[str, Any]]


def fingerprint(*values: object) -> str:
    return blake2b(json.dumps(values, sort_keys=True).encode(), digest_size=8).hexdigest()


class ReasonField(forms.CharField):
    def __init__(self, label: str = "Reason", *, required: bool = False) -> None:
        super().__init__(label=label, max_length=200, required=required)


class CommandForm(forms.Form):
    layout = "pages/books/fields.html"
    button = "Save"
    can_overrule = False
    status = 400

    def __init__(self, request: HttpRequest, member: Membership, prefix: str) -> None:
        data = request.POST if request.POST.get("form") == prefix else None
        super().__init__(data, prefix=prefix)
        self.request, self.member, self.token = request, member, random_id()

    def commands(self) -> Commands:
        raise NotImplementedError

    def save_besides(self) -> None:
        """Whatever the form changes that is not on the table."""

    def next_page(self) -> str:
        return self.request.get_full_path()

    def submit(self) -> bool:
        """Everything is done, or nothing is and the form says why."""
        if not self.is_valid():
            return False
        try:
            with transaction.atomic():
                replies = [perform(self.member.campaign, self.member.user, each) for each in self._keyed_commands()]
                self.save_besides()
        except RulesError as error:
            self.add_error(None, error.message)
            self.can_overrule, self.status = self.member.is_gm and isinstance(error, Objection), status_of(error)
            return False
        keep_receipt(self.request, self.member, replies)
        return True

    def _keyed_commands(self) -> Commands:
        """With keys, so that a double tap or a resent page does nothing twice."""
        token = self.data.get("token") or self.token
        overrule = {"overrule": True} if "overrule" in self.data else {}
        commands = [command | overrule for command in self.commands()]
        return [command | {"key": fingerprint(token, place, commands)} for place, command in enumerate(commands)]


class ButtonForm(CommandForm):
    """One fixed command."""

    def __init__(self, request: HttpRequest, member: Membership, button: str, command: dict[str, Any]) -> None:
        super().__init__(request, member, f"do-{fingerprint(command)}")
        self.button, self.command = button, command

    def commands(self) -> Commands:
        return [self.command]


@dataclass(frozen=True)
class Drawer:
    """Forms that stay folded away until they are wanted."""

    title: str
    forms: list[CommandForm]
    note: str = ""

    @property
    def is_open(self) -> bool:
        return any(form.is_bound for form in self.forms)


def books_page(
    request: HttpRequest, member: Membership, template: str, context: dict[str, Any], *offered: CommandForm | None
) -> HttpResponse:
    """Shows a page, or carries out the one of its forms that was sent."""
    status = 200
    if request.method == "POST":
        sent = next((form for form in offered if form is not None and form.is_bound), None)
        if sent is not None and sent.submit():
            return redirect(sent.next_page())
        status = 409 if sent is None else sent.status
        context |= {"out_of_date": sent is None}
    context |= {"member": member, "receipt": take_receipt(request, member)}
    return render(request, f"pages/books/{template}.html", context, status=status)
