from django.conf import settings
from django.urls import URLResolver, include, path

from campaign import error_pages
from campaign.health import healthz

IN_CAMPAIGN = [
    ("", "campaign.pages.books.urls"),
    ("characters/", "campaign.pages.characters.urls"),
    ("bestiary/", "campaign.pages.bestiary.urls"),
    ("library/", "campaign.pages.library.urls"),
    ("import/", "campaign.pages.imports.urls"),
    ("rules/", "campaign.pages.house_rules.urls"),
    ("workshop/", "campaign.pages.workshop.urls"),
    ("export/", "campaign.pages.transfer.urls"),
    ("members/", "campaign.pages.members.urls"),
    ("journal/", "campaign.journal.urls"),
    ("play/", "combat.urls"),
    ("encounters/", "combat.encounters.urls"),
]
AT_ROOT = [
    ("", "campaign.accounts.urls"),
    ("", "campaign.pages.joining.urls"),
    ("", "campaign.pages.transfer.root_urls"),
    ("api/v1/", "campaign.pages.api.urls"),
    ("admin/", "campaign.pages.gm_admin.urls"),
    ("display/", "combat.display_urls"),
]


def _present(routes: list[tuple[str, str]]) -> list[URLResolver]:
    files = {module: settings.BASE_DIR / f"{module.replace('.', '/')}.py" for _, module in routes}
    return [path(prefix, include(module)) for prefix, module in routes if files[module].exists()]


handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("c/<slug:campaign_id>/", include(_present(IN_CAMPAIGN))),
    *_present(AT_ROOT),
]
