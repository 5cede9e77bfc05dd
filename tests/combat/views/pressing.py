"""Presses the buttons of a campaign's pages, as a browser would send them, and notes which commands go through."""

import json
import re
from html import unescape

from django.db import transaction

from campaign.play.models import LogEntry
from tests.scraping import Form, forms_in, text_of

TYPED = {"time": "14:30", "months": "Thaw", "effect": "prone", "dice": "1d6", "damage": "1d6", "gp": "1"}
"""What to type in a box that cannot be left empty, by the end of its name. Any other gets a 3."""


def attributes(text, name):
    return dict.fromkeys(unescape(each) for each in re.findall(rf'{name}="([^"]*)"', text))


class Presser:
    def __init__(self, campaign, picked):
        """A dialog's script would tick the `picked` creature as its target."""
        self._campaign, self._play, self._picked = campaign, f"/c/{campaign.pk}/play/", picked
        self.sent, self.refusals = set(), {}

    def press_all(self, client, *pages):
        """Each press is taken back, so every button is tried on the table that it was drawn for."""
        for page in pages:
            assert page.status_code == 200
            address = page.request["PATH_INFO"]
            for form in self._forms(client, page):
                if not form.command or json.loads(form.command).get("type") not in self.sent:
                    for submit in (form.submits or [{}])[:3]:
                        any(self._press(client, form, address, data | submit) for data in self._ways_to_fill(form))

    def _forms(self, client, page):
        """The page's own, and those of the folds and dialogs that it fetches."""
        folds = next(iter(attributes(page.text, "data-folds")), "")
        fetched = [f"{folds}&{query}" for query in attributes(page.text, "data-body")]
        fetched += [*attributes(page.text, "data-fetches"), *attributes(page.text, "hx-get")]
        for reply in [page, *map(client.get, fetched)]:
            yield from (form for form in forms_in(reply) if form.command or "csrfmiddlewaretoken" in form.data)
            for command in attributes("".join(re.findall(r"<button[^>]*>", reply.text)), "data-command"):
                yield Form("", "", command=command)
            for command in re.findall(r"<button[^>]*data-command='([^']*)'", reply.text):
                yield Form("", "", command=command)

    def _ways_to_fill(self, form):
        def typed(names):
            return {name: TYPED.get(re.split("[:-]", name)[-1], "3") for name in names if not form.data.get(name)}

        ticked = {name: values[:1] for name, values in form.ticks.items() if not form.data.get(name)}
        needed = {name: ticked[name] for name in ticked if name in form.required or name == form.data.get("needs")}
        if (targets := form.data.get("needs")) and targets not in form.ticks:
            needed[targets] = ticked[targets] = [self._picked]
        first_empty = [name for name in form.data if name in form.boxes and not form.data[name]][:1]
        yield form.data | needed | typed(form.required & form.boxes)
        yield form.data | ticked | typed([*form.required & form.boxes, *first_empty])
        yield form.data | needed | typed(form.boxes)

    def _press(self, client, form, address, data):
        entries = LogEntry.objects.filter(campaign=self._campaign)
        before = set(entries.values_list("pk", flat=True))
        with transaction.atomic():
            if form.command:
                reply = client.post(f"{self._play}command/", data | {"command": form.command})
                if "Ask the GM" in reply.text:
                    client.post(f"{self._play}command/", data | {"command": form.command, "insist": "on"})
                self.refusals[json.loads(form.command).get("type")] = text_of(reply)
            elif (form.action or address).startswith(f"/c/{self._campaign.pk}/"):
                client.post(form.action or address, data)
            sent = {entry.command.get("type") for entry in entries.exclude(pk__in=before) if entry.command}
            transaction.set_rollback(True)
        self.sent |= sent
        return sent
