from django.urls import include, path

from campaign import error_pages
from campaign.health import healthz

in_campaign = [
    path("", include("campaign.pages.books.urls")),
    path("characters/", include("campaign.pages.characters.urls")),
    path("bestiary/", include("campaign.pages.bestiary.urls")),
    path("library/", include("campaign.pages.library.urls")),
    path("import/", include("campaign.pages.imports.urls")),
    path("rules/", include("campaign.pages.house_rules.urls")),
    path("workshop/", include("campaign.pages.workshop.urls")),
    path("export/", include("campaign.pages.transfer.urls")),
    path("members/", include("campaign.pages.members.urls")),
    path("journal/", include("campaign.journal.urls")),
    path("play/", include("combat.urls")),
    path("encounters/", include("combat.encounters.urls")),
]


handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("c/<slug:campaign_id>/", include(in_campaign)),
    path("", include("campaign.accounts.urls")),
    path("", include("campaign.pages.joining.urls")),
    path("", include("campaign.pages.transfer.root_urls")),
    path("api/v1/", include("campaign.pages.api.urls")),
    path("admin/", include("campaign.pages.gm_admin.urls")),
    path("display/", include("combat.display_urls")),
]
