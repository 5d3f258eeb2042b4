"""A player's inbox: what arrived while they were away and why, and the creator's announcements.

To add to it, inside the action's own transaction:

- Goods that arrive need no call. Declare `add_kind(..., inbox=True)`, and each entry of that kind is a
  notice with the kind's label, the move's `note` and the goods.
- For anything else, call `collecting.inbox.posting.notify(wallet, title, text=..., link=...)`.
"""
