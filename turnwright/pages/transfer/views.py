from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from campaign.access import gm_required
from campaign.models import Membership, User
from rules import RulesError
from turnwright.pages.downloads import attachment
from turnwright.pages.transfer.document import MAX_BYTES
from turnwright.pages.transfer.exporting import export_campaign
from turnwright.pages.transfer.importing import import_campaign


class ImportForm(forms.Form):
    file = forms.FileField(label="Exported campaign", widget=forms.FileInput({"accept": ".json,application/json"}))

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        if (file.size or 0) > MAX_BYTES:
            raise forms.ValidationError(f"That file is too large. The limit is {MAX_BYTES / 1e6:g} MB.")
        return file


@gm_required
def export_page(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(request, "transfer/export.html", {"member": member})


@never_cache
@gm_required
def download(request: HttpRequest, member: Membership) -> HttpResponse:
    name = f"{slugify(member.campaign.name, allow_unicode=True) or 'campaign'}-{timezone.localdate()}.json"
    return attachment(name, export_campaign(member), "application/json")


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            campaign = import_campaign(cast(User, request.user), form.cleaned_data["file"].read())
        except RulesError as fault:
            form.add_error("file", fault.message)
        else:
            messages.success(request, f"{campaign.name} is imported. Invite your players to take their characters.")
            return redirect("books:home", campaign.pk)
    return render(request, "transfer/import.html", {"form": form}, status=400 if form.errors else 200)
