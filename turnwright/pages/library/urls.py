from django.urls import path

from turnwright.pages.library import views

app_name = "library"
urlpatterns = [
    path("", views.power_list, name="list"),
    path("new/", views.edit_power, name="new"),
    path("<int:key>/", views.edit_power, name="edit"),
    path("<int:key>/copy/", views.copy, name="copy"),
]
