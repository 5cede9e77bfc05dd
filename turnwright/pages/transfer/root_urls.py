from django.urls import path

from turnwright.pages.transfer import views

urlpatterns = [path("campaigns/import/", views.import_page, name="import_campaign")]
