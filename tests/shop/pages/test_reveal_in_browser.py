import re

import pytest
from playwright.sync_api import expect

from collecting.holdings import owned
from tests.support.browsers import BOTH_WIDTHS, PHONE, assert_accessible
from tests.support.shopping import PACKS, SURE_GAME, give, still_sealed

# Records each class taken in the dialog and each step of progress, and counts the sounds.
WATCH = """() => {
  window.seen = [];
  window.progress = new Set();
  new MutationObserver((changes) => {
    seen.push(...changes.map((change) => change.target.className));
    const bar = document.querySelector("#reveal progress");
    if (bar) progress.add(`${bar.value}/${bar.max}`);
  }).observe(document.getElementById("reveal"), { subtree: true, attributeFilter: ["class", "value"] });
  window.sounds = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { sounds++; start.call(this, when); };
}"""


@pytest.fixture
def game(make_game):
    return make_game(**SURE_GAME)


def open_pack(page):
    page.evaluate(WATCH)
    page.get_by_role("button", name="Open Sure Pack").click()
    expect(page.get_by_role("button", name="face down")).to_have_count(5)
    return page.get_by_role("dialog", name="Sure Pack")


def test_the_back_loads_before_the_answer_and_the_faces_before_they_turn(visit, game, ann):
    give(game, ann)
    page, held = visit(ann, PACKS), []
    page.route("**/packs/open/", lambda route: held.append(route))
    with page.expect_request("**/card-back.svg"), page.expect_request("**/packs/open/"):
        page.get_by_role("button", name="Open Sure Pack").click()
    held[0].continue_()
    expect(page.get_by_role("button", name="face down")).to_have_count(5)
    for art in page.locator("#reveal .card__art").all():
        expect(art).not_to_have_js_property("naturalWidth", 0)


@BOTH_WIDTHS
def test_the_reveal(visit, game, ann, width):
    wallet = give(game, ann)
    page = visit(ann, PACKS, width, reduced_motion="reduce")
    dialog = open_pack(page)
    slots, turned = dialog.locator(".slot"), dialog.locator(".is-turned")
    assert owned(wallet) == {"imp": 2, "owl": 1, "sun": 1}
    assert "Sun" not in dialog.aria_snapshot()
    for slot in slots.all():
        expect(slot).to_be_in_viewport(ratio=1)
    auras = dialog.locator(".slot__aura")
    expect(auras.nth(0)).to_have_css("box-shadow", "none")
    expect(auras.nth(3)).to_have_css("box-shadow", re.compile(r"rgb\(59, 130, 246\)"))
    expect(auras.nth(4)).to_have_css("box-shadow", re.compile(r"rgb\(249, 115, 22\)"))

    page.keyboard.press("Space")
    expect(dialog.get_by_role("status")).to_have_text("<script>Imp · Common · New!")
    slots.nth(3).click()
    expect(turned).to_have_count(2)
    page.mouse.click(2, 2)
    expect(dialog).to_be_visible()
    assert_accessible(page)

    dialog.get_by_role("button", name="Reveal all").click()
    expect(turned).to_have_count(5)
    assert [card.get_attribute("aria-label") for card in slots.get_by_role("button").all()] == [
        "<script>Imp · Common · New!",
        "<script>Imp · Common",
        "<script>Imp · Common · Max copies reached + 2 gold",
        "Owl · Rare · New!",
        "Sun · Mythic · New!",
    ]
    assert not any("is-lifted" in classes for classes in page.evaluate("seen"))
    assert page.evaluate("document.getAnimations().length") == 0
    assert page.evaluate("sounds") > 0
    page.mouse.click(2, 2)
    expect(dialog).to_be_hidden()


def test_an_epic_builds_up_and_then_strikes(visit, game, ann):
    give(game, ann)
    page = visit(ann, PACKS, PHONE)
    dialog = open_pack(page)
    dialog.locator(".slot").last.click()
    expect(dialog.locator(".is-turned")).to_have_count(1)
    seen = " | ".join(page.evaluate("seen"))
    assert seen.index("is-torn") < seen.index("is-charging") < seen.index("is-turned")
    assert seen.index("is-charging") < seen.index("is-struck")
    dialog.get_by_role("button", name="Close").click()
    expect(dialog).to_be_hidden()


@pytest.mark.parametrize("key", ["Space", "Enter"])
@pytest.mark.slow
def test_a_held_key_never_opens_or_buys_another_pack(visit, game, ann, key):
    wallet = give(game, ann, 3)
    page = visit(ann, PACKS, reduced_motion="reduce")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    dialog = open_pack(page)
    for _repeat in range(20):
        page.keyboard.down(key)
    expect(dialog.locator(".is-turned")).to_have_count(5 if key == "Space" else 0)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Open Sure Pack (2 sealed)")).to_be_focused()
    for _repeat in range(5):
        page.keyboard.down(key)
    page.keyboard.up(key)
    expect(dialog).to_be_hidden()
    assert (len(posts), still_sealed(wallet), wallet.purchases.count()) == (1, 2, 0)

    page.keyboard.press(key)  # a fresh press does open the next
    expect(page.get_by_role("button", name="face down")).to_have_count(5)


@pytest.mark.slow
def test_the_volume_is_remembered_and_nought_is_silent(visit, game, ann):
    give(game, ann, 2)
    page = visit(ann, PACKS, reduced_motion="reduce")
    open_pack(page).get_by_label("Volume").fill("0")
    page.reload()
    dialog = open_pack(page)
    expect(dialog.get_by_label("Volume")).to_have_value("0")
    dialog.get_by_role("button", name="Reveal all").click()
    expect(dialog.locator(".is-turned")).to_have_count(5)
    assert page.evaluate("sounds") == 0


@BOTH_WIDTHS
@pytest.mark.slow
def test_open_ten_and_then_all_240(visit, game, ann, width):
    wallet = give(game, ann, 250)
    page = visit(ann, PACKS, width, reduced_motion="reduce")
    page.get_by_role("button", name="Open ten").click()
    expect(page.get_by_role("dialog", name="10 packs opened").locator(".slot")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator(".pile__count")).to_have_text("×240")

    page.evaluate(WATCH)
    page.get_by_role("button", name="Open all").click()
    dialog = page.get_by_role("dialog", name="240 packs opened")
    dialog.get_by_role("button", name="Summary").click()
    assert page.evaluate("[...progress]") == [f"{opened}/240" for opened in range(0, 240, 40)]
    expect(dialog.locator(".card__name")).to_have_text(["Sun", "Owl", "<script>Imp"])
    expect(dialog.locator(".pulls__figures dd")).to_contain_text(["240", "1,200", "0", "1,440"])
    assert_accessible(page)
    assert still_sealed(wallet) == 0


def test_open_all_opens_what_the_inventory_has_room_for(visit, make_game, ann):
    # Each pack frees a slot and takes five. 12 slots are free, then 8, then 4.
    rarities = [look | {"max_copies": None} for look in SURE_GAME["rarities"]]
    game = make_game(**SURE_GAME | {"rarities": rarities, "max_copies": None, "inventory_slots": 20})
    wallet = give(game, ann, 8)
    page = visit(ann, PACKS, reduced_motion="reduce")
    page.get_by_role("button", name="Open all").click()
    expect(page.get_by_role("dialog", name="2 packs opened")).to_contain_text("needs 5 free inventory slots")
    assert still_sealed(wallet) == 6
    page.errors[:] = [error for error in page.errors if "409" not in error]
