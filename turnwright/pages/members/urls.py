from django.urls import path

from turnwright.pages.members import inviting, people, settings

app_name = "members"
urlpatterns = [
    path("", people.members, name="list"),
    path("<int:member_id>/name/", people.rename, name="rename"),
    path("<int:member_id>/role/", people.set_role, name="set_role"),
    path("<int:member_id>/remove/", people.remove, name="remove"),
    path("hand-over/", people.hand_over, name="hand_over"),
    path("invite/", inviting.invite, name="invite"),
    path("invite/arrivals/", inviting.arrivals, name="arrivals"),
    path("invite/renew/", inviting.renew, name="renew_invitation"),
    path("readmissions/<int:asking_id>/", inviting.answer, name="answer"),
    path("settings/", settings.edit, name="settings"),
    path("settings/display/", settings.renew_display, name="renew_display"),
    path("settings/delete/", settings.delete, name="delete"),
]
