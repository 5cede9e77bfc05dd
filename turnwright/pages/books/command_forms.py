"""Forms that send commands. A page has several, and each takes only the POST that names it."""

from dataclasses import dataclass
from functools import wraps
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from campaign.access import View
from campaign.models import Membership
from campaign.play.services import perform_together
from campaign.play.writing import lock_table
from campaign.web.old_pages import GuardedForm, fingerprint
from campaign.web.statuses import status_of
from rules import Objection, RulesError
from turnwright.pages.books.receipts import keep_receipt, take_receipt

Commands = list[dict[str, Any]]


class ReasonField(forms.CharField):
    def __init__(self, label: str = "Reason", *, required: bool = False) -> None:
        super().__init__(label=label, max_length=200, required=required)


class CommandForm(GuardedForm):
    layout = "pages/books/fields.html"
    button = "Save"
    warning = ""
    can_overrule = False
    status = 400

    def __init__(self, request: HttpRequest, member: Membership, prefix: str) -> None:
        data = request.POST if request.POST.get("form") == prefix else None
        super().__init__(data, prefix=prefix)
        self.request, self.member = request, member

    def commands(self) -> Commands:
        raise NotImplementedError

    def save_besides(self) -> None:
        """Whatever the form changes that is not on the table."""

    def next_page(self) -> str:
        return self.request.get_full_path()

    def submit(self) -> bool:
        """Everything is done, or nothing is and the form says why."""
        if not self.is_valid():
            self.status = 409 if self.is_out_of_date else 400
            return False
        overrule = {"overrule": True} if "overrule" in self.data else {}
        commands = [command | overrule for command in self.commands()]
        try:
            with transaction.atomic():
                replies = perform_together(self.member.campaign, self.member.user, commands)
                self.save_besides()
        except RulesError as error:
            self.add_error(None, error.message)
            self.can_overrule, self.status = self.member.is_gm and isinstance(error, Objection), status_of(error)
            return False
        keep_receipt(self.request, self.member, replies)
        return True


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
    is_rare: bool = False
    """It waits under “More”."""

    @property
    def is_open(self) -> bool:
        return any(form.is_bound for form in self.forms)


def one_at_a_time(view: View) -> View:
    """Locks the table before a view reads it, so that a form is checked against the table that it will change."""

    @wraps(view)
    def locked(request: HttpRequest, member: Membership, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, member, **kwargs)
        with transaction.atomic():
            member.campaign = lock_table(member.campaign).campaign
            return view(request, member, **kwargs)

    return locked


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
