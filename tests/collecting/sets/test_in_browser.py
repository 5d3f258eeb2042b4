from django.utils import timezone
from playwright.sync_api import expect

from collecting.editing import editing
from collecting.models import Card, Game, PackType
from tests.support.browsers import PHONE, assert_accessible, assert_fits

FRIDAY = "2931-03-09T18:00"


def test_a_scheduled_set_and_its_launch_offer_arrive_together(visit, make_game, creator, ann):
    game = make_game(starting_balance=50, time_zone="Europe/Paris")
    admin = visit(creator, "/admin/games/ember/sets/")
    admin.get_by_role("link", name="New set").click()
    admin.get_by_label("Name").fill("Tides")
    admin.get_by_label("Symbol").fill("TD")
    admin.get_by_role("button", name="Save").click()
    expect(admin.get_by_text("No card is in the set “Tides” yet")).to_be_visible()
    with editing(game, creator) as edit:
        for name, rarity in zip(["Tide Crab", "Tide Queen"], game.rarities.all(), strict=True):
            edit.save(Card(code=name[5:], name=name, rarity=rarity, set="Tides"))
        edit.save(
            PackType(slug="tides", name="Tides Booster", cost=20, composition={"pool": {"set": "Tides"}})
        )

    admin.get_by_role("link", name="Edit").click()
    admin.get_by_label("State").select_option("scheduled")
    admin.get_by_label("Release", exact=True).fill(FRIDAY)
    admin.get_by_label("Tide Crab").check()
    assert_accessible(admin)
    admin.get_by_role("button", name="Save").click()
    expect(admin.locator("[data-pack=standard]")).to_contain_text("8 → 9")
    expect(admin.locator("[data-pack=tides]")).to_contain_text("Arrives")
    assert_accessible(admin)
    admin.set_viewport_size({"width": PHONE, "height": 844})
    assert_fits(admin)

    admin.goto("/admin/games/ember/offers/new/")
    admin.get_by_label("Name").fill("Launch bundle")
    admin.locator("[data-goods] select").select_option("packs:tides")
    admin.locator("[name=cost]").fill("5")
    admin.locator("[name=starts_at]").fill(FRIDAY)
    admin.get_by_role("button", name="Save").click()
    expect(admin.get_by_text("Saved “Launch bundle”")).to_be_visible()

    player = visit(ann, "/games/ember/packs/", PHONE)
    expect(player.get_by_role("heading", name="Standard Pack")).to_be_visible()
    assert "Tides" not in player.content()
    assert "Launch" not in player.content()
    player.get_by_role("link", name="Coming soon").click()
    expect(player.get_by_text("Tide Crab")).to_be_visible()
    assert "Queen" not in player.content()
    assert_fits(player)

    # The server's clock cannot be moved, so the stored moments are, behind its back.
    now = timezone.now()
    game.sets.update(releases_at=now)
    game.offers.update(starts_at=now)
    Game.objects.update(next_release_at=now)
    player.goto("/games/ember/packs/")
    expect(player.get_by_role("heading", name="Tides Booster")).to_be_visible()
    expect(player.get_by_role("link", name="Coming soon")).to_have_count(0)
    player.locator("#offer-launch-bundle").get_by_role("button", name="Buy").click()
    expect(player.get_by_role("button", name="Open").first).to_be_visible()
    assert ann.wallets.get().sealed.get().pack_type.slug == "tides"
