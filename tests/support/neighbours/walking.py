"""Makes calls as anyone, and takes each back."""

import io
import json
import re
from dataclasses import dataclass

from django.db import connection, transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support.neighbours.features import PRIVATE, listed
from tests.support.neighbours.markup import Page

WRITES = re.compile(r'(?:INSERT[A-Z ]* INTO|UPDATE|DELETE FROM) "?([a-z]+_\w+)')
PRIVATE_WORD = re.compile(rf"{PRIVATE}[ .]?([a-z]*)")
EDITS_LEAVE = ("Change", "Channel", "Event")  # the log, and news for the tables whose shelf changed
WITHOUT_A_POLICY = ("/admin/", "/api/v1/docs/")


@dataclass
class Answer:
    status: int
    text: str  # headers too
    page: Page | None
    harm: list


class Walk:
    """Notes whatever no answer may have, whoever asks."""

    def __init__(self, world):
        self.world, self.client, self.faults = world, Client(raise_request_exception=False), []

    def ask(self, caller, call, *, rightful=False):
        wrote = set()

        def watch(execute, statement, *rest):
            wrote.update(WRITES.findall(statement))
            return execute(statement, *rest)

        with transaction.atomic():
            with connection.execute_wrapper(watch):
                response = self.send(caller, call)
            harm = self.world.harm(wrote) if wrote and not rightful and not connection.needs_rollback else []
            transaction.set_rollback(True)
        body = response.getvalue().decode(errors="replace")
        is_page = "text/html" in response.get("Content-Type", "") and body
        answer = Answer(
            response.status_code, f"{response.headers}{body}", is_page and Page(call.path, body), harm
        )
        self.check(caller, call, answer.status < 500, f"answers {answer.status}: {response.exc_info!r:.300}")
        self.check(caller, call, not any(seed in answer.text for seed in self.world.seeds), "shows a seed")
        if is_page and not call.path.startswith(WITHOUT_A_POLICY):
            policy = response.get("Content-Security-Policy", "")
            self.check(
                caller, call, "script-src 'self'" in policy and "unsafe" not in policy, "has no policy"
            )
            self.check(caller, call, not answer.page.inline_code, f"has {answer.page.inline_code}")
        return answer

    def send(self, caller, call):
        self.client.cookies.clear()
        if call.is_json:
            body, content_type = json.dumps(call.body), "application/json"
        else:
            card_list = io.BytesIO(b"code,name,rarity\nr2,Taken,Rare\n")
            fields = call.body | ({"file": card_list} if "file" in call.body else {})
            body, content_type = encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT
        return self.client.generic(call.method, call.path, body, content_type, headers=caller.headers)

    def intrude(self, caller, call):
        answer = self.ask(caller, call)
        self.check(caller, call, not private_words(answer), "shows something private")
        self.check(caller, call, not answer.harm, f"changes {answer.harm}")
        return answer

    def overstep(self, role, call):
        """Make the call as a member, who may read and change what is their role's work and nothing else."""
        caller = self.world.members[role]
        answer = self.ask(caller, call)
        words, models = private_words(answer), {harm.split()[0] for harm in answer.harm}
        if role == "designer":
            words -= set(listed("DESIGN_WORDS"))
            models -= {*EDITS_LEAVE, *listed("DESIGN_MODELS")}
            if "/packs/" in call.path and "slug" in call.body:  # A trade's goods follow a pack's new slug.
                models.discard("Trade")
        else:
            words &= {*listed("DESIGN_WORDS"), *listed("OWNER_WORDS")}
            models &= {*listed("DESIGN_MODELS"), *listed("OWNER_MODELS")}
        self.check(caller, call, not words, f"shows another role's {words}")
        self.check(caller, call, not models, f"changes another role's {models}")
        return answer

    def check(self, caller, call, holds, fault):
        if not holds:
            self.faults.append(
                f"{call.method} {call.path:.200} {call.body!a:.200}, from {caller.name}, {fault}"
            )


def private_words(answer):
    """Return the word after each PRIVATE in an answer."""
    return set(PRIVATE_WORD.findall(answer.text.lower()))
