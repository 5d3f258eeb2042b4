from django.urls import include, path

from accounts.api import Me, OneToken, Tokens
from accounts.pages import revoke_token, tokens
from accounts.social import allauth_pages

pages = [
    path("accounts/tokens/", tokens, name="tokens"),
    path("accounts/tokens/<int:pk>/revoke/", revoke_token, name="token-revoke"),
    path("accounts/", include(allauth_pages())),
]
api = [
    path("me/", Me.as_view()),
    path("tokens/", Tokens.as_view()),
    path("tokens/<int:pk>/", OneToken.as_view()),
]
