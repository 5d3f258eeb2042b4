from datetime import timedelta

import pytest
from django.db import transaction
from django.http import Http404
from django.test import RequestFactory
from django.utils import timezone

from live import presence, reading
from live.frames import Frame, parse
from live.models import Event, Presence
from live.publishing import dismiss, forget, publish
from live.streams import open_stream
from live.tasks import EVENTS_KEPT, sweep_events

pytestmark = pytest.mark.django_db


def frames_for(viewer, after="", snapshot=lambda viewer: {"for": viewer}):
    request = RequestFactory().get("/events/", headers={"Last-Event-ID": str(after)})
    response = open_stream(request, "room", lambda: viewer, snapshot)
    return [frame for frame in parse(response.content) if frame.kind != "presence"]


def test_a_stream_starts_with_a_snapshot_and_resumes_with_what_was_missed():
    assert frames_for("a") == [Frame("snapshot", {"for": "a"}, 0)]
    texts = ["one", "two\n\nevent: end\n", "\u2028three"]
    assert [publish("room", "said", text) for text in texts] == [1, 2, 3]
    publish("other room", "said", "four")
    assert frames_for("a", after=1) == [Frame("said", texts[1], 2), Frame("said", texts[2], 3)]
    assert frames_for("a", after=3) == []


@pytest.mark.parametrize("after", ["x", "-1", "99", "9" * 5000, "²", "0"])
def test_an_id_that_cannot_be_resumed_gets_a_snapshot(after, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BACKLOG", 1)
    publish("room", "said", 1)
    publish("room", "said", 2)
    assert frames_for("a", after) == [Frame("snapshot", {"for": "a"}, 2)]


def test_each_viewer_gets_only_their_own_view():
    publish("room", "dealt", views={"a": {"hand": 1}, "b": {"hand": 2}})
    publish("room", "played", "public", {"a": "private"})
    assert [frame.data for frame in frames_for("a", 0)] == [{"hand": 1}, "private"]
    assert [frame.data for frame in frames_for("c", 0)] == ["public"]


def test_a_change_during_the_snapshot_is_in_it_and_is_not_sent_again():
    def snapshot(viewer):
        seen = Event.objects.count()
        if not seen:
            publish("room", "said", "meanwhile")
        return seen

    assert frames_for("a", snapshot=snapshot) == [Frame("snapshot", 1, 1)]


def test_a_viewer_who_was_let_back_in_is_not_dismissed_again():
    dismiss("room", "removed", "a")
    assert frames_for("a", 0) == []


def test_resuming_is_refused_like_starting():
    def admit():
        raise Http404

    with pytest.raises(Http404):
        open_stream(RequestFactory().get("/events/?after=0"), "room", admit, str)


def test_old_events_and_the_presence_of_dead_processes_are_swept():
    publish("room", "said", "old")
    Event.objects.update(created_at=timezone.now() - EVENTS_KEPT - timedelta(seconds=1))
    publish("room", "said", "new")
    presence.record("dead", {("room", "a")})
    Presence.objects.update(until=timezone.now())
    presence.record("alive", {("room", "b")})
    assert presence.present("room") == {"b"}
    sweep_events()
    assert (Presence.objects.count(), frames_for("a", 1)) == (1, [Frame("said", "new", 2)])
    assert frames_for("a", 0)[0].kind == "snapshot"
    forget(["room"])
    assert reading.last_number("room") == 0


@pytest.mark.django_db(transaction=True)
def test_publishing_needs_a_transaction_and_parallel_ones_leave_no_gap(race):
    with pytest.raises(transaction.TransactionManagementError):
        publish("room", "said", 1)
    numbers = race([transaction.atomic(lambda: publish("room", "said", 1))] * 8)
    assert sorted(numbers) == list(range(1, 9))
