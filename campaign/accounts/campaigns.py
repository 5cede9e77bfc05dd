from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import user_of
from campaign.accounts.forms import NewCampaignForm
from campaign.accounts.founding import create_campaign
from campaign.web.posting import posted


@login_required(redirect_field_name=None)
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        system, _, edition = form.cleaned_data["game"].partition(":")
        name, time_zone = form.cleaned_data["name"], form.cleaned_data["time_zone"]
        return redirect(create_campaign(user, name, system, edition, time_zone=time_zone))
    memberships = user.memberships.select_related("campaign").order_by("campaign__name")
    return render(request, "campaign/accounts/home.html", {"form": form, "memberships": memberships})
