"""Whom each route is for. A route that is missing here fails the walk."""


def named(namespace, names):
    return {f"{namespace}:{name}" for name in names.split()}


ANYONE = {
    "healthz",
    "host:waiting",
    *named("accounts", "home sign_in sign_out sign_up"),
    *named("api", "schema docs no_such_route"),
    *named("gm_admin", "login logout"),
}

# Their address is the credential, so the walk tries them with a wrong one.
BY_LINK = {
    "accounts:link",
    "api:accept",
    "host:restore_first",
    *named("joining", "join ask_back waiting"),
    *named("display", "board stream handout_picture portrait"),
}

ANY_ACCOUNT = {"import_campaign", *named("accounts", "account add_token prefer"), *named("api", "campaigns import")}

# The server's owner. The walk has none, and test_host_page.py goes there as one.
HOST = named("host", "page invite_gm reset_password revoke_links stop download upload restore")

ANY_GM = {"gm_admin:index"}

MEMBERS = {
    *named("api", "character commands table stream log ledger sessions session"),
    *named("books", "home undo calendar party print_character treasure ledgers ledger_csv sessions session"),
    *named("characters", "list new detail"),
    *named("combat", "table stream fold star command earlier meanwhile journal take_down handout_picture"),
    *named("combat:improvised_action", "builder library drafts pick card"),
    *named("house_rules", "list rule"),
    *named("imports", "page preview store licence recent take_back"),
    *named("journal", "list new entry edit picture add_picture"),
    *named("members", "list"),
    "portrait",
}

# The walk's player asks for another's character, membership, entry, picture and token.
GM_OR_OWNER = {
    "accounts:revoke_token",
    *named("characters", "portrait edit power trait teach_power teach_trait library shapes"),
    *named("journal", "delete remove_picture"),
    *named("members", "rename remove"),
}

GM = {
    *named("api", "characters rules rule invites own_rules own_rule export"),
    *named("bestiary", "list new survey detail copy delete edit power trait teach_power teach_trait library"),
    *named("books", "end_session edit_recap"),
    *named("books:npcs", "detail copy remove edit power trait teach_power teach_trait library"),
    "bestiary:portrait",
    "characters:player",
    *named("combat", "stat_block foes fix react whisper show"),
    *named("encounters", "list new edit add remove start copy delete"),
    *named("gm_admin", "grid options"),
    *named("imports", "open_content paste pasted"),
    "journal:show",
    *named("library", "list new edit copy"),
    *named("members", "set_role hand_over invite arrivals renew_invitation answer settings renew_display delete"),
    *named("api", "simulations simulation"),
    *named("simulations", "new rule detail cancel fight"),
    *named("transfer", "export download"),
    *named("workshop", "list new copy edit impact download delete restore"),
}

# These say no by sending the person back with a message.
SEND_BACK = {
    "accounts:revoke_token",
    *named("books:npcs", "edit power trait teach_power teach_trait library"),
    *named("journal", "delete remove_picture"),
}

KNOWN = ANYONE | BY_LINK | HOST | ANY_ACCOUNT | ANY_GM | MEMBERS | GM_OR_OWNER | GM
