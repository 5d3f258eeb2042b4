"""Server-sent events, shared by tables and the duel.

The database is the record: an event is a numbered row, written in the transaction that it describes.
Pub/sub only tells each web process to look now, so losing it delays an event and never drops one.
"""
