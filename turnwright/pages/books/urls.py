from django.urls import include, path

from turnwright.pages.books.views import home, ledgers, npcs, party, sessions, treasure
from turnwright.pages.sheets.views import editing_urls

npc_urls = [
    path("<slug:key>/", npcs.detail, name="detail"),
    path("<slug:key>/copy/", npcs.copy_from_bestiary, name="copy"),
    path("<slug:key>/remove/", npcs.remove, name="remove"),
    *editing_urls(npcs.NpcHolder, "<slug:key>/"),
]

app_name = "books"
urlpatterns = [
    path("", home.home, name="home"),
    path("undo/", home.undo, name="undo"),
    path("next-game.ics", home.calendar, name="calendar"),
    path("party/", party.party, name="party"),
    path("party/<str:creature_id>/print/", party.print_character, name="print_character"),
    path("treasure/", treasure.treasure, name="treasure"),
    path("ledgers/", ledgers.ledgers, name="ledgers"),
    path("ledgers/download/", ledgers.download, name="ledger_csv"),
    path("sessions/", sessions.session_list, name="sessions"),
    path("sessions/end/", sessions.end_session, name="end_session"),
    path("sessions/<int:number>/", sessions.session_page, name="session"),
    path("sessions/<int:number>/recap/", sessions.edit_recap, name="edit_recap"),
    path("npcs/", include((npc_urls, "npcs"))),
]
