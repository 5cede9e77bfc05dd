from django.urls import path

from turnwright.pages.simulations import views

app_name = "simulations"
urlpatterns = [
    path("", views.new, name="new"),
    path("rules/<slug:rule_id>/", views.new, name="rule"),
    path("<int:simulation_id>/", views.detail, name="detail"),
    path("<int:simulation_id>/cancel/", views.cancel, name="cancel"),
    path("<int:simulation_id>/fights/<slug:which>/", views.fight, name="fight"),
]
