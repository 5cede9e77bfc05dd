from django.urls import path

from combat.panels import panel_urls
from combat.views import commands, favourites, foes, log, screens, second_thoughts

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
    *panel_urls(),
]
