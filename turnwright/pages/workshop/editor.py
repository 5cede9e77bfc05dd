"""Writing a house rule in the sentence editor."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import gm_required
from campaign.homebrew.models import OwnRule
from campaign.homebrew.services import find_own_rule
from campaign.models import Membership
from campaign.web.statuses import status_of
from rules import RulesError, Stale, Unknown
from rules.workshop.checking import examine
from rules.workshop.document import RuleDocument
from rules.workshop.interpreter import interpret
from turnwright.pages.gm_admin.grid import row_of
from turnwright.pages.house_rules.odds import charts_of
from turnwright.pages.pretend_table.cast import Trial
from turnwright.pages.pretend_table.drawing import draw_table
from turnwright.pages.pretend_table.fight import RULE_ID, PretendTable
from turnwright.pages.sentence_editor.drafts import Node, Values, draft_of
from turnwright.pages.sentence_editor.editing import Editing, resources_of
from turnwright.pages.sentence_editor.keys import keys_in
from turnwright.pages.workshop import services
from turnwright.pages.workshop.shelf import document_of

UNNAMED = "Your rule"
DELETED = "This rule was deleted after you opened it. Your draft is still here: save it to keep it as a new rule."
HEADING = {"title": "Name of the rule", "summary": "What it does", "notes": "Notes", "credit": "Credit"}
HEADING |= {"subject": "Subject", "suits": "Usually for"}
SECTIONS = {
    "mechanics": ("The rule", "What it does by itself, and what it keeps count of."),
    "buttons": ("Buttons", "What someone can choose to do, and what it costs."),
    "options": ("Options", "A number that you can tune later, for the campaign or for one character."),
}


@gm_required
def new(request: HttpRequest, member: Membership, rule_id: str = "") -> HttpResponse:
    """With a rule, it starts as a copy of that one."""
    if not rule_id or "draft" in request.POST:
        return _edit(request, member, {})
    original = document_of(member.campaign, rule_id)
    return _edit(request, member, draft_of(original) | {"title": f"{original.title[:53]} (copy)"})


@gm_required
def edit(request: HttpRequest, member: Membership, rule_id: str) -> HttpResponse:
    try:
        row = find_own_rule(member.campaign, rule_id)
    except Unknown:
        if request.method != "POST":
            raise
        # The draft goes on as a new rule, once the GM has been told.
        is_untold = request.POST.get("do") == "save" and request.POST.get("opened")
        return _edit(request, member, {}, trouble=DELETED if is_untold else "")
    return _edit(request, member, draft_of(row.read()), row)


def _edit(
    request: HttpRequest, gm: Membership, start: Values, row: OwnRule | None = None, trouble: str = ""
) -> HttpResponse:
    form, campaign = request.POST, gm.campaign
    stored_keys = keys_in(Node(RuleDocument, start))
    sheets = (each.read_sheet() for each in campaign.characters.all())
    editing = Editing(RuleDocument, start, form, campaign, resources_of(campaign, sheets))
    is_saving = editing.order == "save" and not trouble
    # A rule can be tried before it has a name.
    document, faults = examine(editing.body if is_saving else {"title": UNNAMED} | editing.body)
    opened = "" if trouble else form.get("opened") or (row.fingerprint if row else "")
    status = 409 if trouble else 400 if is_saving else 200
    if is_saving and document:
        try:
            return _save(request, gm, row, RuleDocument.model_validate(editing.lasting_body(stored_keys)))
        except RulesError as error:
            status, trouble = status_of(error), error.message
            if isinstance(error, Stale) and row:
                opened = row.fingerprint
    pretend = PretendTable(gm, form, document.stored() if document else None, partial(trial_of, campaign.system))
    pretend.play()
    rule, draft = pretend.cast.trial.rule, editing.draft
    assert rule
    writer = editing.writer(faults, dict(zip(rule.document.tables, charts_of(rule), strict=False)))
    context: dict[str, Any] = {
        "member": gm,
        "row": row,
        "opened": opened,
        "heading": {name: writer.box(draft, draft.slots[name], label) for name, label in HEADING.items()},
        "sections": [(*guide, writer.group(draft, draft.slots[name])) for name, guide in SECTIONS.items()],
        "pretend": draw_table(pretend),
        **editing.context(writer, trouble),
    }
    return render(request, "workshop/editor.html", context, status=status)


def trial_of(system: str, stored: dict[str, Any]) -> Trial:
    document = RuleDocument.model_validate({"title": UNNAMED} | stored)
    rule = interpret(RULE_ID, document, (system,))
    return Trial([*document.mechanics, *document.buttons], rule, name=document.title)


def _save(request: HttpRequest, gm: Membership, row: OwnRule | None, document: RuleDocument) -> HttpResponse:
    if row:
        services.edit_rule(gm, row.rule_id, document, opened=request.POST.get("opened", ""))
        messages.success(request, f"{document.title} is saved.")
        return redirect("workshop:list", gm.campaign_id)
    row = services.add_rule(gm, document)
    messages.success(request, f"{document.title} is saved. Now say who plays by it.")
    return redirect(row_of(gm, row.rule_id))
