"""Pages of their own, for optional rules that need more than buttons. Each is found by its rule's id.

`combat/panels/RULE/urls.py` is included under `play/rules/`, and `templates/combat/panels/RULE/panel.html` is drawn
within the panel that has the rule's id. RULE is the id with underscores for its hyphens. The template is given
`campaign_id` and `creature`, which has only `id`, `name` and `is_character`.
"""

from functools import cache
from importlib.util import find_spec
from pkgutil import iter_modules

from django.urls import URLResolver, include, path


@cache
def _packages() -> dict[str, str]:
    return {module.name.replace("_", "-"): module.name for module in iter_modules(__path__) if module.ispkg}


def template_for(panel_id: str) -> str | None:
    package = _packages().get(panel_id)
    return package and f"combat/panels/{package}/panel.html"


def panel_urls() -> list[URLResolver]:
    modules = {rule_id: f"{__name__}.{package}.urls" for rule_id, package in _packages().items()}
    return [path(f"rules/{rule_id}/", include(module)) for rule_id, module in modules.items() if find_spec(module)]
