from django.urls import path

from campaign.portraits import showing
from combat.views import handouts, screens

app_name = "display"

urlpatterns = [
    path("<key>/", screens.display, name="board"),
    path("<key>/stream/", screens.display_stream, name="stream"),
    path("<key>/shown/<slug:handout_id>/picture/", handouts.display_picture, name="handout_picture"),
    path("<key>/portraits/<slug:portrait_id>/", showing.to_display, name="portrait"),
]
