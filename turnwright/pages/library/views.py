from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from campaign.access import gm_required
from campaign.characters.library import add_power, copy_power, library_of, update_power
from campaign.characters.sheets.forms import PowerForm
from campaign.models import Membership
from campaign.web.posting import posted
from turnwright.pages.imports.filling import fill_in_stored_sheets
from turnwright.pages.listing import delete_shown
from turnwright.pages.sheets.power_search import filtered_powers, found_powers
from turnwright.pages.sheets.views import form_page


@gm_required
def power_list(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        delete_shown(request, filtered_powers(request, member.campaign)[1])
        return redirect(request.path)
    return render(request, "pages/library/list.html", {"member": member, **found_powers(request, member.campaign)})


@gm_required
def edit_power(request: HttpRequest, member: Membership, key: int | None = None) -> HttpResponse:
    campaign, back = member.campaign, reverse("library:list", args=[member.campaign_id])
    row = None if key is None else get_object_or_404(library_of(campaign), pk=key)
    if row and "remove" in request.POST:
        row.delete()
        messages.success(request, f"Deleted {row.name}.")
        return redirect(back)
    form = PowerForm(posted(request), campaign.system, row.read_power() if row else None)
    if form.is_valid():
        if row:
            update_power(row, form.instance)
        else:
            add_power(campaign, form.instance)
        fill_in_stored_sheets(campaign)
        messages.success(request, f"Saved {form.instance.name}.")
        found_again = f"{back}?{urlencode({'text': form.instance.name})}"
        return redirect(request.path if "another" in request.POST else found_again)
    title = f"Edit {row.name}" if row else "New library power"
    return form_page(request, member, title, back, form=form, removes=row and row.name, repeats=not row)


@require_POST
@gm_required
def copy(request: HttpRequest, member: Membership, key: int) -> HttpResponse:
    row = copy_power(get_object_or_404(library_of(member.campaign), pk=key))
    return redirect("library:edit", member.campaign_id, row.pk)
