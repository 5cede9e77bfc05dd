from django.urls import URLPattern, URLResolver, include, path

from campaign.portraits import showing
from campaign.web import error_pages
from campaign.web.health import healthz

in_campaign: list[URLPattern | URLResolver] = [
    path("", include("turnwright.pages.books.urls")),
    path("characters/", include("turnwright.pages.characters.urls")),
    path("bestiary/", include("turnwright.pages.bestiary.urls")),
    path("library/", include("turnwright.pages.library.urls")),
    path("import/", include("turnwright.pages.imports.urls")),
    path("rules/", include("turnwright.pages.house_rules.urls")),
    path("workshop/", include("turnwright.pages.workshop.urls")),
    path("export/", include("turnwright.pages.transfer.urls")),
    path("members/", include("turnwright.pages.members.urls")),
    path("journal/", include("campaign.journal.urls")),
    path("portraits/<slug:portrait_id>/", showing.to_member, name="portrait"),
    path("play/", include("combat.urls")),
    path("encounters/", include("combat.encounters.urls")),
    path("simulations/", include("turnwright.pages.simulations.urls")),
]


handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("c/<slug:campaign_id>/", include(in_campaign)),
    path("", include("campaign.accounts.urls")),
    path("", include("turnwright.pages.joining.urls")),
    path("", include("turnwright.pages.transfer.root_urls")),
    path("host/", include("turnwright.pages.host.urls")),
    path("api/v1/", include("turnwright.api.urls")),
    path("admin/", include("turnwright.pages.gm_admin.urls")),
    path("display/", include("combat.display_urls")),
]
