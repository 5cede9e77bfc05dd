from django.urls import path

from combat.panels import panel_urls
from combat.views import commands, favourites, foes, handouts, journal, log, screens, second_thoughts

app_name = "combat"

urlpatterns = [
    path("", screens.table, name="table"),
    path("stream/", screens.stream, name="stream"),
    path("stat-block/", screens.stat_block, name="stat_block"),
    path("fold/", screens.fold, name="fold"),
    path("command/", commands.command, name="command"),
    path("star/", favourites.star, name="star"),
    path("foes/", foes.search, name="foes"),
    path("log/", log.earlier, name="earlier"),
    path("meanwhile/", log.meanwhile, name="meanwhile"),
    path("fix/", second_thoughts.fix, name="fix"),
    path("react/", second_thoughts.react, name="react"),
    path("journal/", journal.beside_the_table, name="journal"),
    path("whisper/", handouts.whisper, name="whisper"),
    path("show/", handouts.show, name="show"),
    path("shown/<slug:handout_id>/picture/", handouts.picture, name="handout_picture"),
    path("shown/<slug:handout_id>/take-down/", handouts.take_down, name="take_down"),
    *panel_urls(),
]
