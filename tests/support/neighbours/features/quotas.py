"""The page on which staff change an account's quotas."""

IDS = {"quotas/account": "quota_account"}
DESIGN_MODELS = ("GameUsage", "StoredPicture")
OWNER_MODELS = ("Quota",)


def add_things(things):
    things.quota_account = things.game.owner_id
