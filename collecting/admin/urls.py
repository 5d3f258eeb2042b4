from django.urls import URLPattern, URLResolver, include, path

from accounts.plans import AccountPlan
from collecting.admin import api as endpoints
from collecting.admin.editors import (
    cards,
    catalog,
    currencies,
    decks,
    deleted,
    economy,
    games,
    packs,
    records,
)
from collecting.admin.entrance import entrance
from collecting.members import api as member_endpoints
from collecting.members import pages as members

editors = [
    path("collecting/", economy.collecting, name="collecting"),
    path("collecting/new-currency/", currencies.editor, name="new-currency"),
    path("collecting/currency/<slug:currency>/", currencies.editor, name="currency"),
    path("collecting/currency/<slug:currency>/delete/", currencies.delete, name="delete-currency"),
    path("cards/", cards.gallery, name="cards"),
    path("cards/new/", cards.editor, name="new-card"),
    path("cards/edit/<path:code>/", cards.editor, name="card"),
    path("packs/", packs.shelf, name="packs"),
    path("packs/new/", packs.pack_editor, name="new-pack"),
    path("packs/edit/<slug:slug>/", packs.pack_editor, name="pack"),
    path("packs/duplicate/<slug:slug>/", packs.duplicate, name="duplicate"),
    path("packs/new-box/", packs.box_editor, name="new-box"),
    path("packs/edit-box/<slug:slug>/", packs.box_editor, name="box"),
    path("decks/", decks.shelf, name="decks"),
    path("decks/new/", decks.editor, name="new-deck"),
    path("decks/edit/<path:code>/", decks.editor, name="deck"),
    path("catalog/", catalog.catalog, name="catalog"),
    path("faces/", catalog.faces, name="faces"),
    path("delete/<slug:kind>/", deleted.delete, name="delete"),
    path("deleted/", deleted.deleted, name="deleted"),
    path("members/", members.members, name="members"),
    path("members/remove/", members.remove, name="remove-member"),
    path("members/hand-over/", members.hand_over, name="hand-over"),
    path("keys/", records.keys, name="keys"),
    path("keys/<int:pk>/revoke/", records.revoke, name="revoke"),
    path("changes/", records.changes, name="changes"),
    path("publish/", games.publish, name="publish"),
    path("settings/", games.settings, name="settings"),
    path("settings/game-file/", games.download, name="download"),
    path("settings/delete/", games.delete, name="delete-game"),
]
game_admin: list[URLPattern | URLResolver] = [
    path("upload/", games.upload, name="upload"),
    path("games/<slug:game>/", include(editors)),
]
pages = [
    path("admin/games/<slug:game>/", entrance, name="game-admin"),
    path("admin/", include((game_admin, "game-admin"))),
    path("admin/", include((game_admin, "studio"))),  # the namespace's released name
]

GAME = "games/<slug:game>/"
api = [
    path(f"{GAME}card-edits/", endpoints.CardEdits.as_view()),
    path(f"{GAME}pack-drafts/", endpoints.PackDrafts.as_view(), name="api-pack-drafts"),
    path(f"{GAME}packs/<slug:pack>/copies/", endpoints.PackCopies.as_view()),
    path(f"{GAME}deletions/", endpoints.Deletions.as_view()),
    path(f"{GAME}deleted/cards/", endpoints.DeletedParts.as_view(), {"kind": "card"}),
    path(f"{GAME}deleted/packs/", endpoints.DeletedParts.as_view(), {"kind": "pack"}),
    path(f"{GAME}deleted/boxes/", endpoints.DeletedParts.as_view(), {"kind": "box"}),
    path(f"{GAME}restorations/", endpoints.Restorations.as_view()),
    path(f"{GAME}members/", member_endpoints.Members.as_view()),
    path(f"{GAME}members/<str:name>/", member_endpoints.OneMember.as_view()),
    path(f"{GAME}handover/", member_endpoints.Handover.as_view()),
    path("accounts/<str:name>/plan/", AccountPlan.as_view()),
]
