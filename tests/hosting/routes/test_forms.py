"""Every route that writes is safe from a second tap, and every form that edits is safe from being an old page."""

from django.db import connection, transaction
from django.urls import get_resolver, resolve

from tests.campaign.play.playing import Playing
from tests.hosting.routes import audiences
from tests.hosting.routes.furnishing import furnish
from tests.hosting.routes.test_walk import address, routes
from tests.scraping import forms_in

TOKEN = "csrfmiddlewaretoken"
NOT_A_WRITE = ("campaign_submission", "campaign_wrongguess", "django_session", "axes_")
ANSWERS = {"name": "Twice", "title": "Twice", "label": "Twice", "reason": "Twice", "note": "Twice"}
ANSWERS |= {"amount": "3", "max_hp": "50", "coins": "5 gp"}

MEANT_EACH_TIME = {
    "encounters:add": "Each tap adds one more foe.",
    "bestiary:survey": "It switches a rule on, which a repeat leaves on.",
    "members:invite": "Showing the invitation makes it last longer.",
}
NEEDS_NO_RECORD = {
    "members:rename": "Its one field is the whole change.",
    "accounts:account": "Saving it signs out every other device.",
}


def post(client, path, data):
    """Whether it wrote."""
    writes = []

    def record(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if sql.startswith("INSERT") or (sql.startswith(("UPDATE", "DELETE")) and context["cursor"].rowcount):
            writes.append(sql)
        return result

    with connection.execute_wrapper(record):
        client.post(path, data)
    return any(not any(table in sql for table in NOT_A_WRITE) for sql in writes)


def send_twice(client, path, data):
    with transaction.atomic():
        wrote = [post(client, path, data), post(client, path, data)]
        transaction.set_rollback(True)
    return wrote


def filled_in(form):
    answers = {name: ANSWERS.get(name.rpartition("-")[2], "") for name in form.boxes if not form.data[name]}
    return {"game": "dnd4e:"} | form.data | answers


def faults_of(client, name, path, values):
    """Of the route itself, and of each form on its page. Also gives the routes that wrote."""
    page = client.get(path)
    shown = forms_in(page) if page.status_code == 200 and not page.streaming and "html" in page["Content-Type"] else []
    faults, writers = [], set()
    for form in [None, *(form for form in shown if TOKEN in form.data and not form.by_script)]:
        action = (form and form.action) or path.partition("?")[0]
        route = resolve(action.partition("?")[0]).view_name
        data = filled_in(form) if form else values["form"] | {TOKEN: "of one page"}
        wrote, wrote_again = send_twice(client, action, data)
        writers |= {route} if wrote else set()
        if wrote_again and route not in MEANT_EACH_TIME:
            faults.append(f"{route} writes again on a second tap: it should redirect once it has written")
        edits = form and any(form.data[box] for box in form.boxes)
        if edits and route not in NEEDS_NO_RECORD and not any(each.endswith(("seen", "opened")) for each in data):
            faults.append(f"{name} has a form for {route} without a GuardedForm's `seen`")
    return faults, writers


def walk(client, values):
    faults, writers = [], set()
    for name, parameters in routes(get_resolver().url_patterns):
        if not (name.startswith("api:") or name in audiences.BY_LINK or name.endswith(("logout", "sign_out"))):
            found, wrote = faults_of(client, name, address(name, parameters, values), values)
            faults, writers = faults + found, writers | wrote
    return faults, writers


def test_every_form_is_guarded(as_gm, campaign, gm, player, second_player, settings):
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if "Static" not in each and "Compression" not in each]
    faults, writers = walk(as_gm, furnish(Playing(campaign, gm), player, second_player))
    assert not faults, "\n".join(sorted(set(faults)))
    assert writers >= {"accounts:home", "accounts:add_token", "books:party", "library:new", "encounters:copy"}


def test_the_walk_finds_a_route_without_the_guard(as_gm, campaign, gm, player, second_player, settings):
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if "DoubleTap" not in each]
    values = furnish(Playing(campaign, gm), player, second_player)
    assert "writes again" in faults_of(as_gm, "accounts:home", "/", values)[0][0]
