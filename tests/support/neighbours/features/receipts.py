IDS = {"commitments/pk": "sealed"}
