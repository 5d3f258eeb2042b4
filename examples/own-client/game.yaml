format: 1
slug: skirmish
name: Skirmish
published: true
origins: ["http://127.0.0.1:8001", "http://localhost:8001"]
starting_balance: 10
rarities:
  - {name: Common, percent: 80}
  - {name: Rare, percent: 20, colour: "#3b82f6", reveal: special}
packs:
  - {slug: standard, name: Standard Pack, cost: 10, size: 3}
cards:
  - {code: owl, name: Ash Owl, rarity: Common}
  - {code: fox, name: Marsh Fox, rarity: Common}
  - {code: moth, name: Lantern Moth, rarity: Common}
  - {code: knight, name: Tower Knight, rarity: Common}
  - {code: dragon, name: Dusk Dragon, rarity: Rare}
