from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.access import gm_required
from campaign.homebrew.models import OwnRule
from campaign.homebrew.services import find_own_rule
from campaign.models import Membership
from campaign.web.statuses import status_of
from rules import RulesError, Stale, Unknown
from rules.workshop.checking import examine
from rules.workshop.document import RuleDocument
from turnwright.pages.house_rules.odds import charts_of
from turnwright.pages.workshop import services
from turnwright.pages.workshop.editor.changes import carry_out
from turnwright.pages.workshop.editor.drafts import (
    HEADINGS,
    SECTIONS,
    Draft,
    blank_draft,
    body_of,
    draft_of,
    name_of,
    read_draft,
)
from turnwright.pages.workshop.editor.keys import with_lasting_keys
from turnwright.pages.workshop.editor.sentences import Writer
from turnwright.pages.workshop.sandbox.drawing import draw_sandbox
from turnwright.pages.workshop.sandbox.fight import Sandbox
from turnwright.pages.workshop.shelf import document_of

UNNAMED = "Your rule"
DELETED = "This rule was deleted after you opened it. Your draft is still here: save it to keep it as a new rule."
GUIDE = {
    "counters": ("Counters", "Something to keep count of, such as luck, strain or doom."),
    "triggers": ("Triggers", "What the rule does by itself, when something happens."),
    "buttons": ("Buttons", "What someone can choose to do, and what it costs."),
    "modifiers": ("Standing modifiers", "A bonus or a penalty that is always there. It can equal a counter."),
    "tables": ("Roll tables", "A roll gives the highest row that its total reaches."),
    "options": ("Options", "A number that you can tune later, for the campaign or for one character."),
}


@dataclass
class Editing:
    """One request's visit to the editor."""

    gm: Membership
    draft: Draft
    row: OwnRule | None = None
    form: QueryDict = field(default_factory=QueryDict)
    trouble: str = ""

    @property
    def order(self) -> str:
        return self.form.get("do", "")


@gm_required
def new(request: HttpRequest, member: Membership, rule_id: str = "") -> HttpResponse:
    """With a rule, it starts as a copy of that one."""
    if request.method == "POST":
        return _edit(request, Editing(member, read_draft(request.POST), form=request.POST))
    draft = draft_of(document_of(member.campaign, rule_id)) if rule_id else blank_draft()
    draft["title"] = draft["title"] and f"{draft['title'][:53]} (copy)"
    return _edit(request, Editing(member, draft))


@gm_required
def edit(request: HttpRequest, member: Membership, rule_id: str) -> HttpResponse:
    try:
        row = find_own_rule(member.campaign, rule_id)
    except Unknown:
        if request.method != "POST":
            raise
        return _edit(request, _without_its_rule(request, member))
    draft = read_draft(request.POST) if request.method == "POST" else draft_of(row.read())
    return _edit(request, Editing(member, draft, row, request.POST))


def _without_its_rule(request: HttpRequest, gm: Membership) -> Editing:
    """The draft goes on as a new rule, once the GM has been told."""
    editing = Editing(gm, read_draft(request.POST), form=request.POST)
    if editing.order == "save" and request.POST.get("opened"):
        editing.form, editing.trouble = request.POST.copy(), DELETED
        editing.form["opened"] = editing.form["do"] = ""
    return editing


def _edit(request: HttpRequest, editing: Editing) -> HttpResponse:
    draft, form, row, is_saving = editing.draft, editing.form, editing.row, editing.order == "save"
    focus, body = name_of(carry_out(draft, editing.order)), body_of(draft)
    removed = focus if editing.order.startswith("remove ") else ""
    # A rule can be tried before it has a name.
    document, faults = examine(body if is_saving else body | {"title": body["title"].strip() or UNNAMED})
    opened, trouble = form.get("opened") or (row.fingerprint if row else ""), editing.trouble
    status = 409 if trouble else 400 if is_saving else 200
    if is_saving and document:
        try:
            return _save(request, editing, document)
        except RulesError as error:
            status, trouble = status_of(error), error.message
            if isinstance(error, Stale) and row:
                opened = row.fingerprint
    sandbox = Sandbox(editing.gm, form.get("sandbox", ""), document)
    sandbox.play(editing.order, QueryDict(form.get("pressed", "")))
    charts = dict(zip((table.key for table in sandbox.rule.document.tables), charts_of(sandbox.rule), strict=True))
    writer = Writer(draft, sandbox.system, faults, charts, form)
    context: dict[str, Any] = {
        "member": editing.gm,
        "row": row,
        "opened": opened,
        "draft": draft,
        "sections": [(*GUIDE[section], writer.group(draft, (section,))) for section in SECTIONS],
        "is_empty": not any(draft[section] for section in SECTIONS),
        "names": writer.names,
        "faults": [(name_of(fault.path), str(fault)) for fault in faults],
        "wrong": {name: fault.problem for fault in faults for name in HEADINGS if fault.path == (name,)},
        "trouble": trouble,
        "focus": "faults" if is_saving or trouble else "put-back" if removed else focus,
        "removed": removed,
        "sandbox": draw_sandbox(sandbox),
    }
    template = "workshop/editor.html#bench" if request.headers.get("HX-Request") else "workshop/editor.html"
    return render(request, template, context, status=status)


def _save(request: HttpRequest, editing: Editing, document: RuleDocument) -> HttpResponse:
    gm, row = editing.gm, editing.row
    document = with_lasting_keys(document, row.read() if row else None)
    if row:
        services.edit_rule(gm, row.rule_id, document, opened=editing.form.get("opened", ""))
        messages.success(request, f"{document.title} is saved.")
        return redirect("workshop:list", gm.campaign_id)
    row = services.add_rule(gm, document)
    messages.success(request, f"{document.title} is saved. Now say who plays by it.")
    return redirect(f"{reverse('gm_admin:grid', args=[gm.campaign_id])}#rule-{row.rule_id}")
