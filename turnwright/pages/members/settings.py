from copy import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.access import gm_required
from campaign.accounts.time_zones import known_zones
from campaign.folding import fold
from campaign.models import Campaign, Membership, random_key
from campaign.play.services import note
from campaign.play.writing import lock_table
from campaign.web.addresses import link_for_others
from campaign.web.old_pages import GuardedForm
from campaign.web.posting import posted
from rules.engine.catalogue import systems


class SettingsForm(GuardedForm, forms.ModelForm):
    time_zone = forms.ChoiceField(choices=known_zones)

    class Meta:
        model = Campaign
        fields = ["name", "edition", "units", "time_zone", "approve_players", "open_rolls", "automatic_riders"]
        labels = {"units": "Distances"}

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, instance=copy(campaign))
        if editions := systems()[campaign.system].editions:
            self.fields["edition"] = forms.ChoiceField(label="Edition", choices=list(editions.items()))
        else:
            del self.fields["edition"]

    def changes(self) -> str:
        def worded(value: object) -> object:
            return ("on" if value else "off") if isinstance(value, bool) else value

        return " ".join(f"{self[name].label}: {worded(self.cleaned_data[name])}." for name in self.changed_data)


@gm_required
def edit(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign = member.campaign
    form = SettingsForm(campaign, posted(request))
    if not form.is_valid():
        display = link_for_others(request, reverse("display:board", args=[campaign.display_code]))
        return render(request, "campaign/members/settings.html", {"member": member, "form": form, "display": display})
    if form.has_changed():
        with transaction.atomic():
            lock_table(campaign)
            form.instance.save(update_fields=form.changed_data)
            note(campaign, member.user, f"The campaign’s settings change. {form.changes()}")
    messages.success(request, "The settings are saved.")
    return redirect("members:settings", campaign.pk)


@gm_required
@require_POST
def renew_display(request: HttpRequest, member: Membership) -> HttpResponse:
    with transaction.atomic():
        lock_table(member.campaign)
        member.campaign.display_key = random_key()
        member.campaign.save(update_fields=["display_key"])
        note(member.campaign, member.user, "The shared display has a new link.", gm_only=True)
    messages.success(request, "The shared display has a new link. Screens on the old one have stopped.")
    return redirect("members:settings", member.campaign_id)


@gm_required
@require_POST
def delete(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign = member.campaign
    if fold(request.POST.get("name", "").strip()) != fold(campaign.name):
        messages.error(request, f"Nothing was deleted. To delete the campaign, type its name: {campaign}")
        return redirect("members:settings", campaign.pk)
    campaign.delete()
    messages.success(request, f"{campaign} is deleted.")
    return redirect("accounts:home")
