IDS = {"commitments/pk": "sealed_pack"}


def add_things(things):
    things.sealed_pack = things.wallet.sealed.filter(opened_at=None, box=None).first().pk
