from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.html import format_html
from django.views.generic import RedirectView

from campaign.access import gm_required
from campaign.houserules.services import rules_on_offer
from campaign.models import Campaign, Role
from rules import NotYours
from turnwright.pages.gm_admin import views


def campaigns_run_by(request: HttpRequest) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=request.user.pk or 0, members__role=Role.GM)


class GmAdminSite(admin.AdminSite):
    """For anyone who runs a campaign. Being staff or a superuser counts for nothing here."""

    site_header = site_title = "GM admin"
    enable_nav_sidebar = False
    final_catch_all_view = False

    def has_permission(self, request: HttpRequest) -> bool:
        return campaigns_run_by(request).exists()

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The admin's own form refuses anyone who is not staff."""
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next", reverse("gm_admin:index")))
        if not self.has_permission(request):
            raise NotYours("The GM admin is for those who run a campaign.")
        return redirect("gm_admin:index")

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return self.get_model_admin(Campaign).changelist_view(request)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """Accounts have their own pages, which stand in for the admin's."""
        return [
            path("", self.admin_view(self.index), name="index"),
            path("login/", self.login, name="login"),
            path("logout/", RedirectView.as_view(pattern_name="accounts:account"), name="logout"),
            path("<slug:campaign_id>/", gm_required(views.grid), name="grid"),
            path("<slug:campaign_id>/<slug:rule_id>/", gm_required(views.options), name="options"),
            path("<slug:campaign_id>/<slug:rule_id>/<slug:creature_id>/", gm_required(views.options), name="options"),
        ]


site = GmAdminSite(name="gm_admin")


@admin.register(Campaign, site=site)
class CampaignAdmin(admin.ModelAdmin):
    """Only lists. A change made by a model form would miss the log and the open screens."""

    change_list_template = "gm_admin/campaigns.html"
    list_display = ["rules_grid", "game", "rules_in_use"]
    list_display_links = None
    sortable_by = ()
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return campaigns_run_by(request).prefetch_related("rule_settings")

    def has_view_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description="Campaign")
    def rules_grid(self, campaign: Campaign) -> str:
        return format_html('<a href="{}">{}</a>', reverse("gm_admin:grid", args=[campaign.pk]), campaign.name)

    def game(self, campaign: Campaign) -> str:
        return campaign.game_title

    def rules_in_use(self, campaign: Campaign) -> str:
        adopted = {row.rule for row in campaign.rule_settings.all() if row.read().adopted}
        return ", ".join(rule.title for rule in rules_on_offer(campaign) if rule.id in adopted) or "None yet"
