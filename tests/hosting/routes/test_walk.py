"""Every route, the admin and the streams included, asked for by everyone who might try."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaign.accounts.founding import create_campaign
from campaign.accounts.tokens import new_token
from campaign.models import User, random_key
from tests.campaign.play.playing import Playing
from tests.hosting.routes import audiences
from tests.hosting.routes.furnishing import FOR_THE_GM, FOR_THE_TABLE, furnish


def routes(patterns, namespace="", parameters=()):
    for each in patterns:
        own = (*parameters, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{namespace}{each.namespace}:" if each.namespace else namespace, own)
        else:
            yield f"{namespace}{each.name}", own


def address(name, parameters, values):
    def value(parameter):
        if name in audiences.BY_LINK:
            return random_key()
        keys = f"{name} {parameter}", f"{name.rpartition(':')[0]} {parameter}", parameter
        return next(values[key] for key in keys if key in values)

    return f"{reverse(name, kwargs={each: value(each) for each in parameters})}?{urlencode(values['form'])}"


@dataclass
class Answer:
    method: str
    status: int
    leads_to: str
    text: str
    wrote: bool

    @property
    def is_refusal(self):
        return self.status in (401, 403, 404, 405) or self.leads_to.startswith(("/sign-in/", "/admin/login/"))


class Visitor:
    def __init__(self, user=None):
        self.client = Client(headers={"Authorization": f"Bearer {new_token(user)}"} if user else None)
        if user:
            self.client.force_login(user)

    def tries(self, path):
        methods = ["GET", "POST"] + ["PUT", "PATCH", "DELETE"] * path.startswith("/api/")
        return [self.ask(method, path) for method in methods]

    def ask(self, method, path):
        """Whatever it changes is taken back, a sign-out included."""
        cookies, writes = self.client.cookies.output(header="", attrs=[], sep=";"), []

        def record(execute, sql, parameters, many, context):
            result = execute(sql, parameters, many, context)
            if sql.startswith("INSERT") or (sql.startswith(("UPDATE", "DELETE")) and context["cursor"].rowcount):
                writes.append(sql)
            return result

        with transaction.atomic(), connection.execute_wrapper(record):
            reply = self.client.generic(method, path, path.partition("?")[2], "application/x-www-form-urlencoded")
            text = reply.getvalue().decode(errors="replace")
            transaction.set_rollback(True)
        self.client.cookies.clear()
        self.client.cookies.load(cookies)
        wrote = any("wrongguess" not in sql for sql in writes)
        return Answer(method, reply.status_code, reply.get("Location", ""), text, wrote)


def faults(name, answers, is_welcome, must_not_read):
    if is_welcome and all(answer.is_refusal for answer in answers):
        yield "is turned away"
    for answer in answers:
        is_refusal = answer.is_refusal or (answer.leads_to and name in audiences.SEND_BACK)
        if is_welcome is False and (answer.wrote or not is_refusal):
            yield f"gets in by {answer.method}, with {answer.status}{' and a write' * answer.wrote}"
        yield from (f"reads {secret} by {answer.method}" for secret in must_not_read if secret in answer.text)


def test_nobody_gets_where_they_do_not_belong(campaign, gm, player, second_player, stranger, settings):
    # These two change threads for every request, and decide nothing about access.
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if "Static" not in each and "Compression" not in each]
    every_route = list(routes(get_resolver().url_patterns))
    assert {name for name, _ in every_route} == audiences.KNOWN

    values = furnish(Playing(campaign, gm), player, second_player)
    other_gm = User.objects.create_superuser("other_gm")
    other_campaign = create_campaign(other_gm, "Elsewhere", campaign.system)
    Playing(other_campaign, other_gm).do("start_session")
    display, rival, everything = Visitor(), Visitor(other_gm), (FOR_THE_TABLE, FOR_THE_GM)
    for name in ("display:board", "display:stream"):
        shown = display.ask("GET", reverse(name, args=[campaign.display_code])).text
        assert (FOR_THE_TABLE in shown, FOR_THE_GM in shown) == (True, False)
    display.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {campaign.display_code}"

    visitors = {
        "the shared display, or anyone signed out": (display, set(), everything),
        "a stranger": (Visitor(stranger), audiences.ANY_ACCOUNT, everything),
        "another campaign's GM": (rival, audiences.ANY_ACCOUNT | audiences.ANY_GM, everything),
        "a player": (Visitor(player), audiences.ANY_ACCOUNT | audiences.MEMBERS, [FOR_THE_GM]),
        # This one shows that each address is real, so that the others' refusals mean something.
        "the GM": (Visitor(gm), audiences.KNOWN - audiences.BY_LINK - audiences.HOST, []),
    }
    found = []
    for name, parameters in every_route:
        path = address(name, parameters, values)
        for who, (visitor, welcome_at, must_not_read) in visitors.items():
            is_welcome = None if name in audiences.ANYONE else name in welcome_at
            found += [
                f"{name}: {who} {fault}" for fault in faults(name, visitor.tries(path), is_welcome, must_not_read)
            ]

        # Our ids under their own campaign's address.
        if parameters[:1] == ("campaign_id",) and parameters[1:]:
            answers = rival.tries(address(name, parameters, values | {"campaign_id": other_campaign.pk}))
            found += [f"{name}: a rival {fault}" for fault in faults(name, answers, None, everything)]
            names_our_row = not set(parameters[1:]) <= {"number", "rule_id", "slug"}
            found += [f"{name}: a rival writes" for answer in answers if answer.wrote and names_our_row]
    assert not found, "\n".join(found)
