from pathlib import Path
from queue import Empty

import pytest
from kombu import Connection

from cardgame.serving.broker import Transport


@pytest.fixture
def channel(tmp_path):
    folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(tmp_path))
    with Connection("localhost", transport=Transport, transport_options=folders) as connection:
        yield connection.channel()


def test_a_message_cannot_be_taken_while_it_is_being_written(channel, monkeypatch):
    write_text = Path.write_text

    def write_slowly(path, text):
        path.touch()
        with pytest.raises(Empty):
            channel._get("celery")
        write_text(path, text)

    monkeypatch.setattr(Path, "write_text", write_slowly)
    channel._put("celery", {"n": 1})
    assert channel._get("celery") == {"n": 1}


def test_messages_come_in_order_past_one_that_a_crash_left_empty(channel, tmp_path):
    (tmp_path / "0_lost.celery.msg").touch()
    for number in range(5):
        channel._put("celery", {"n": number})
    assert [channel._get("celery")["n"] for _ in range(5)] == list(range(5))
    assert list(tmp_path.iterdir()) == []
