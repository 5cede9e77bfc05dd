from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.accounts import account, campaigns, entering, preferences

app_name = "accounts"
urlpatterns = [
    path("", campaigns.home, name="home"),
    path("sign-in/", entering.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(next_page="accounts:sign_in"), name="sign_out"),
    path("sign-up/", entering.sign_up, name="sign_up"),
    path("link/<str:secret>/", entering.follow_link, name="link"),
    path("account/", account.account, name="account"),
    path("account/preferences/", preferences.prefer, name="prefer"),
    path("account/tokens/", account.add_token, name="add_token"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke_token"),
]
