from django.urls import path

from campaign.pages.gm_admin.site import site

urlpatterns = [path("", site.urls)]
