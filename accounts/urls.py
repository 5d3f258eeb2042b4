from django.urls import include, path

from accounts.api import Me, OneToken, Tokens
from accounts.pages import revoke_token, tokens

pages = [
    path("accounts/tokens/", tokens, name="tokens"),
    path("accounts/tokens/<int:pk>/revoke/", revoke_token, name="token-revoke"),
    path("accounts/", include("allauth.urls")),
]
api = [
    path("me/", Me.as_view()),
    path("tokens/", Tokens.as_view()),
    path("tokens/<int:pk>/", OneToken.as_view()),
]
