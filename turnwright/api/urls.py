from django.urls import include, path, re_path

from turnwright.api import campaigns, errors, history, house_rules, own_rules, schema, simulations, table, transfer

app_name = "api"

in_campaign = [
    path("characters/", campaigns.Characters.as_view(), name="characters"),
    path("characters/<slug:character_id>/", campaigns.CharacterSheet.as_view(), name="character"),
    path("invites/", campaigns.Invitations.as_view(), name="invites"),
    path("rules/", house_rules.Rules.as_view(), name="rules"),
    path("rules/<slug:rule_id>/", house_rules.Setting.as_view(), name="rule"),
    path("workshop/", own_rules.OwnRules.as_view(), name="own_rules"),
    path("workshop/<slug:rule_id>/", own_rules.OwnRule.as_view(), name="own_rule"),
    path("commands/", table.Commands.as_view(), name="commands"),
    path("table/", table.Table.as_view(), name="table"),
    path("stream/", table.Stream.as_view(), name="stream"),
    path("log/", history.Log.as_view(), name="log"),
    path("ledger/", history.Ledger.as_view(), name="ledger"),
    path("sessions/", history.Sessions.as_view(), name="sessions"),
    path("sessions/<int:number>/", history.SessionRecap.as_view(), name="session"),
    path("simulations/", simulations.Simulations.as_view(), name="simulations"),
    path("simulations/<slug:simulation_id>/", simulations.OneSimulation.as_view(), name="simulation"),
    path("export/", transfer.Exports.as_view(), name="export"),
]

urlpatterns = [
    path("campaigns/", campaigns.Campaigns.as_view(), name="campaigns"),
    path("campaigns/import/", transfer.Imports.as_view(), name="import"),
    path("campaigns/<slug:campaign_id>/", include(in_campaign)),
    path("invites/<slug:code>/accept/", campaigns.Acceptance.as_view(), name="accept"),
    path("schema/", schema.schema, name="schema"),
    path("docs/", schema.docs, name="docs"),
    re_path("", errors.no_such_route, name="no_such_route"),
]
