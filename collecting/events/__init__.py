"""Each game's feed of events, which its server reads, its webhooks receive and its players stream.

To add to it, inside the action's own transaction:

- Whatever moves goods needs no call. Declare `add_kind(..., event="quest.completed")`, and each entry of
  that kind is an event whose data has the entry's `changes`. To say more about the entry's source, put
  `DETAILS = {kind: function}` in a module named `event_details.py`; see `shop/event_details.py`.
- For anything else, declare `OFFERED = add_event_type("trade.offered", _("Trade offered"))` beside the
  feature's models, and call `collecting.events.emitting.emit(game, OFFERED, {"trade": 7}, wallet)`.

`collecting.inbox` is the same for what a player should read.
"""
