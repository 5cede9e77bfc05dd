from django.urls import path

from combat.views import screens

app_name = "display"

urlpatterns = [
    path("<key>/", screens.display, name="board"),
    path("<key>/stream/", screens.display_stream, name="stream"),
]
