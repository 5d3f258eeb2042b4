import re

import pytest

from collecting.holdings import add_copies
from collecting.ledger import wallet_of
from collecting.models import PlayerDeck
from duel.log import replay
from matches.models import Duel, Match
from matches.tasks import keep_duel_clocks
from tests.support.duels import DUELS, Duelist, let_time_pass, settled
from tests.support.games import api_client, cards


@pytest.fixture
def rivals(game, ann, bob):
    players = Duelist(ann), Duelist(bob)
    assert [player.start("queue").json()["status"] for player in players] == ["waiting", "playing"]
    assert not players[0].look()["held"]
    return players


def deck_of(game, user, codes, owned=True):
    wallet = wallet_of(game, user)
    if owned:
        add_copies(wallet, {card.pk: 1 for card in game.cards.filter(code__in=codes)})
    return PlayerDeck.objects.create(wallet=wallet, name="Mine", cards=dict.fromkeys(codes, 1)).pk


def refusal(response):
    return response.status_code, response.json()["code"]


def test_a_duel_against_the_ai_ends_as_a_match_and_is_paid(game, ann):
    player = Duelist(ann)
    assert player.start("ai").json()["seconds_left"] is None
    duel = [player.play() for _ in range(6)][-1]
    amount = 3 if duel["result"]["outcome"] == "win" else 1
    assert duel["reward"] == {"amount": amount, "withheld": 0, "status": "pending", "unplayed": ""}
    assert any(lane["rival"]["cards"] for lane in duel["lanes"])
    assert [turn["turn"] for turn in duel["replay"]] == [1, 2, 3, 4, 5, 6]
    assert duel["replay"][-1]["lanes"] == duel["lanes"]
    assert replay(Duel.objects.get().log).result.outcome(0) == duel["result"]["outcome"]
    assert settled(game, ann) == [amount]
    assert player.look()["reward"]["status"] == "paid"
    assert refusal(player.end_turn(6)) == (409, "illegal_move")
    assert player.start("ai").status_code == 201


def test_the_winner_against_a_player_gets_five_and_the_loser_one(make_game, ann, bob):
    game = make_game(cards=[card | {"cost": 1, "power": 2} for card in cards()])
    host, guest = Duelist(ann), Duelist(bob)
    assert (
        host.start("challenge").json()["url"]
        == f"http://testserver/games/ember/play/{Duel.objects.get().pk}/"
    )
    assert refusal(host.accept(host)) == (409, "conflict")
    assert guest.accept(host).json()["rival"]["name"] == "ann"
    for turn in range(1, 7):
        host.end_turn(turn)
        guest.play()
    assert host.look()["result"] == {"outcome": "lose", "completed": True, "decided_by": "lanes"}
    assert settled(game, ann, bob) == [1, 5]


def test_no_answer_page_or_event_holds_the_rivals_hidden_cards(make_game, ann, bob, client):
    game = make_game(cards=[card | {"cost": 1, "power": 2} for card in cards(12, 12)])
    hers, his = Duelist(ann), Duelist(bob)
    hers.start("queue", deck=deck_of(game, ann, [f"c{n}" for n in range(1, 13)]))
    his.start("queue", deck=deck_of(game, bob, [f"r{n}" for n in range(1, 13)]))
    duel = Duel.objects.get()
    client.force_login(ann)
    page = duel.get_absolute_url()

    def rares_shown():
        paths = [hers.url, DUELS, page, f"{page}stage/", f"/events/games/ember/duels/{duel.pk}/?after=0"]
        responses = [client.get(path) for path in paths]
        assert {response.status_code for response in responses} == {200}
        text = "".join(response.content.decode() for response in responses)
        assert duel.log["seed"] not in text
        # A whole code, since a CSRF token or a nonce may begin like one.
        return {f"r{number}" for number in re.findall(r'(?:"r(?=\d+")|Rare )(\d+)', text)}

    assert rares_shown() == set()
    committed = his.play()
    assert hers.look()["rival"]["ready"]
    assert rares_shown() == set()
    hers.play()
    played = {card["code"] for card in committed["hand"] if card["id"] == committed["plays"][0]["card"]}
    assert rares_shown() == played
    his.leave()
    assert rares_shown() == played


def test_a_stranger_finds_no_duel(rivals, creator, client):
    stranger = Duelist(creator)
    stranger.url = rivals[0].url
    client.force_login(creator)
    page = Duel.objects.get().get_absolute_url()
    responses = [
        stranger.client.get(stranger.url),
        stranger.end_turn(1),
        stranger.accept(rivals[0]),
        stranger.client.post(f"{stranger.url}leave/"),
        *map(client.get, [page, f"{page}stage/", f"/events/games/ember/duels/{Duel.objects.get().pk}/"]),
    ]
    assert {response.status_code for response in responses} == {404}


@pytest.mark.parametrize(("turn", "plays"), [(2, []), (1, [{"card": 99, "lane": 0}])])
def test_an_illegal_turn_changes_nothing(game, ann, turn, plays):
    player = Duelist(ann)
    before = player.start("ai").json()
    assert refusal(player.end_turn(turn, plays)) == (409, "illegal_move")
    assert player.look() == before


def test_conceding_pays_only_the_one_who_stayed(rivals, game, ann, bob):
    assert rivals[0].leave()["result"] == {"outcome": "lose", "completed": False, "decided_by": "leaving"}
    assert rivals[1].leave()["result"]["outcome"] == "win"
    assert settled(game, ann, bob) == [0, 5]


def test_a_short_drop_resumes_with_the_same_cards_and_plays(rivals, bob):
    before = rivals[0].play()
    let_time_pass(40, bob)
    assert not rivals[1].look()["rival"]["connected"]
    after = rivals[0].look()
    assert (after["status"], after["hand"], after["plays"]) == ("playing", before["hand"], before["plays"])
    assert rivals[1].look()["rival"]["connected"]


@pytest.mark.parametrize("noticed_by", ["the rival", "the schedule", "the leaver"])
def test_staying_away_past_the_grace_is_leaving(rivals, game, ann, bob, noticed_by):
    rivals[1].play()
    let_time_pass(61, bob)
    {"the rival": rivals[1].look, "the schedule": keep_duel_clocks, "the leaver": rivals[0].look}[
        noticed_by
    ]()
    assert settled(game, ann, bob) == [0, 5]


def test_dropping_on_the_last_turn_does_not_complete_the_match(rivals, game, ann, bob):
    for player in [*rivals * 5, rivals[1]]:
        player.play()
    let_time_pass(50, bob)
    assert rivals[1].look()["status"] == "playing"
    let_time_pass(11, bob)
    assert rivals[1].look()["result"]["decided_by"] == "leaving"
    assert settled(game, ann, bob) == [0, 5]


def test_when_both_walk_away_nobody_is_paid(rivals, game, ann, bob):
    let_time_pass(30, bob)
    let_time_pass(31)
    keep_duel_clocks()
    assert not Match.objects.exists()
    let_time_pass(30)
    keep_duel_clocks()
    assert Duel.objects.get().status == "finished"
    assert settled(game, ann, bob) == [0, 0]


def test_the_clock_passes_for_a_slow_player_but_twice_in_a_row_is_leaving(rivals, game, ann, bob):
    def ann_misses_a_turn():
        rivals[1].play()
        let_time_pass(46, ann, bob)
        return rivals[1].look()

    assert ann_misses_a_turn()["turn"] == 2
    for player in rivals:
        player.play()
    assert ann_misses_a_turn()["turn"] == 4
    assert ann_misses_a_turn()["result"]["decided_by"] == "leaving"
    assert settled(game, ann, bob) == [0, 5]


def test_the_ai_waits_half_an_hour(game, ann):
    player = Duelist(ann)
    player.start("ai")
    let_time_pass(29 * 60)
    assert player.look()["turn"] == 1
    let_time_pass(31 * 60)
    keep_duel_clocks()
    assert Duel.objects.get().status == "finished"
    assert settled(game, ann) == [0]


def test_the_queue_never_pairs_with_oneself_or_someone_who_has_gone(game, ann, bob):
    hers = Duelist(ann)
    assert [hers.start("queue").json()["status"] for _ in range(2)] == ["waiting", "waiting"]
    let_time_pass(61)
    assert Duelist(bob).start("queue").json()["status"] == "waiting"
    assert hers.look()["status"] == "cancelled"


def test_a_withdrawn_challenge_cannot_be_accepted(game, ann, bob):
    host = Duelist(ann)
    host.start("challenge")
    assert host.leave()["status"] == "cancelled"
    assert refusal(Duelist(bob).accept(host)) == (404, "not_found")
    assert not Match.objects.exists()


def test_a_player_has_one_match_at_a_time_and_can_find_it(rivals):
    second = rivals[0].start("ai")
    assert refusal(second) == (409, "already_playing")
    [listed] = rivals[0].client.get(f"{DUELS}?status=playing").json()["results"]
    assert second.json()["duel"] == listed["id"] == rivals[0].look()["id"]


def test_only_a_ready_deck_of_ones_own_plays(game, ann, bob):
    codes = [card["code"] for card in cards()]
    assert refusal(Duelist(ann).start("ai", deck=deck_of(game, bob, codes))) == (404, "not_found")
    assert refusal(Duelist(ann).start("ai", deck=deck_of(game, ann, codes, owned=False))) == (
        409,
        "deck_not_ready",
    )
    assert refusal(Duelist(ann).start("ai", deck=deck_of(game, ann, codes[:5]))) == (409, "deck_not_ready")
    assert refusal(api_client(game).post(DUELS, {"mode": "ai"})) == (403, "forbidden")


def test_an_edit_during_a_duel_does_not_change_its_cards(make_game, game, ann):
    player = Duelist(ann)
    hand = player.start("ai").json()["hand"]
    make_game(cards=[card | {"cost": 9, "power": 99} for card in cards()[:6] + cards()[-1:]])
    assert player.look()["hand"] == hand
    assert [player.play() for _ in range(6)][-1]["status"] == "finished"


def test_any_card_list_is_playable_but_an_empty_one(make_game, ann):
    make_game(cards=[])
    assert refusal(Duelist(ann).start("ai")) == (409, "no_cards")
    make_game(cards=[{"code": "x", "name": "Titan", "rarity": "Common", "cost": 12, "power": 3000}])
    hand = Duelist(ann).start("ai").json()["hand"]
    assert [(card["cost"], card["power"]) for card in hand] == [(6, 5)] * 4
