# The demo game. It is an ordinary game file: copy it to start your own.
format: 1
slug: lanternfall
name: Lanternfall
description: >-
  The sun has fallen and broken into a thousand small lights. Gather the beasts, relics and
  stubborn heroes who keep them burning, from the Wickwood to the bottom of the sea.
colour: "#6d4fd6"
published: true
currency: embers
starting_balance: 1500
max_copies: 4
rewards: {win_vs_ai: 30, win_vs_players: 50, lose_vs_ai: 10, lose_vs_players: 10}
daily_reward_cap: 300
duel_min_cards: 1
duel_min_turns: 2
duel_daily_pair_limit: 3
trading: {enabled: true, currency: true, fee_percent: 5, wait_matches: 1}

rarities:
  - {name: Common, percent: 68, colour: "#8d93a8", refund: 3, craft_cost: 30}
  - {name: Uncommon, percent: 22, colour: "#35b37e", refund: 8, craft_cost: 60}
  - {name: Rare, percent: 7.5, colour: "#3b8cff", sheen: true, reveal: special, refund: 20, craft_cost: 160}
  - {name: Epic, percent: 2, colour: "#b04df0", sheen: true, finish: foil, reveal: special,
     max_copies: 2, refund: 60, craft_cost: 480}
  - {name: Legendary, percent: 0.5, colour: "#f5b031", applies_to: card, sheen: true, finish: holographic,
     reveal: epic, max_copies: 2, refund: 160, craft_cost: 1200}

sets:
  - {name: Wickwood, symbol: WW}
  - {name: The Drowned Bell, symbol: DB}
  # Still to come. Schedule it under Sets in the admin, and watch it arrive.
  - {name: Glass Desert, symbol: GD, draft: true, spoiled: [gd01, gd08, gd12]}

packs:
  - slug: standard
    name: Lantern Pack
    description: Five cards from any set, each rolled by chance.
    colour: "#5b3fc4"
    drawing: lantern city dusk
    cost: 100
    variants: {Foil: 15}
    size: 5
    pity:
      - {tiers: [Rare, Epic, Legendary], within: 3}

  - slug: wickwood
    name: Wickwood
    description: A Rare or better in every pack, and a Legendary within your first five.
    colour: "#1f7a4d"
    drawing: stag forest moss
    cost: 150
    variants: {Foil: 15}
    size: 5
    pool: {set: Wickwood}
    tiers:
      - {name: Common, always: 3, entries: [{rarity: Common}]}
      - {name: Uncommon, always: 1, entries: [{rarity: Uncommon}]}
      - {name: Rare, percent: 78, colour: "#3b8cff", entries: [{rarity: Rare}]}
      - {name: Epic, percent: 17, colour: "#b04df0", entries: [{rarity: Epic}]}
      - {name: Legendary, percent: 5, colour: "#f5b031", entries: [{rarity: Legendary}]}
    pity:
      - {tiers: [Legendary], within: 30, soft_from: 20, soft_step: 6, first_within: 5}
      - {tiers: [Epic], within: 10}
    protect_duplicates: true

  - slug: drowned-bell
    name: The Drowned Bell
    description: One pack in 200 is a treasure chest, with nothing below Epic.
    colour: "#0d6591"
    drawing: kraken reef abyss
    cost: 150
    variants: {Foil: 15}
    pool: {set: The Drowned Bell}
    tiers:
      - {name: Common, unique: true, entries: [{rarity: Common}]}
      - {name: Uncommon, unique: true, entries: [{rarity: Uncommon}]}
      - {name: Rare, colour: "#3b8cff", entries: [{rarity: Rare}]}
      - {name: Epic, colour: "#b04df0", entries: [{rarity: Epic}]}
      - {name: Legendary, colour: "#f5b031", entries: [{rarity: Legendary}]}
    layouts:
      - weight: 99.5
        slots:
          - {count: 3, tier: Common}
          - {count: 1, weights: {Uncommon: 85, Rare: 15}}
          - {count: 1, weights: {Uncommon: 20, Rare: 58, Epic: 17, Legendary: 5}}
      - weight: 0.5
        slots:
          - {count: 5, weights: {Epic: 60, Legendary: 40}}

  - slug: glass-desert
    name: Glass Desert
    description: Five cards from where the sun came down.
    colour: "#c9792b"
    drawing: lion dunes sun
    cost: 150
    variants: {Foil: 15}
    size: 5
    pool: {set: Glass Desert}

  - slug: sunfire
    name: Sunfire
    description: Always one Rare, one Epic and one Legendary.
    colour: "#e59a22"
    drawing: phoenix clouds ember
    cost: 600
    variants: {Foil: 15}
    size: 3
    fixed: {Rare: 1, Epic: 1, Legendary: 1}

boxes:
  - {slug: box, name: Lantern Box, cost: 1000, pack: standard, count: 12}

decks:
  - code: first-light
    name: First Light
    cards: {ww01: 1, ww02: 1, ww10: 2, ww12: 1, ww15: 1, ww21: 1, ww23: 2, ww28: 1, ww30: 1, ww33: 1}

welcome: {decks: [first-light]}

offers:
  - {slug: daily, name: Daily pack, description: One free Lantern Pack every day., cost: 0,
     goods: {packs: {standard: 1}}, limit: {count: 1, per: day}}

quests:
  - {slug: first-win, name: First win of the day, goal: win_matches, per: day, goods: {currency: {main: 50}}}
  - {slug: lamplighter, name: Lamplighter's round, goal: play_matches, count: 10, per: week,
     goods: {packs: {wickwood: 1}}}
  - {slug: keep-it-lit, name: Keep it lit, goal: streak, count: 3, goods: {packs: {drowned-bell: 1}}}
  - {slug: gatherer, name: Gatherer, goal: collect_cards, count: 50, goods: {currency: {main: 200}}}
  - {slug: whole-wood, name: The whole wood, goal: complete_set, set: Wickwood, goods: {packs: {sunfire: 1}}}

card_attributes:
  - {name: faction, label: Faction}
  - {name: glow, label: Glow}
  - {name: nocturnal, label: Nocturnal}

cards:
  - {code: ww01, name: "Wickwood Hare", rarity: Common, set: Wickwood, number: "1", type: Beast,
     cost: 1, power: 1, ability: scout, drawing: hare forest dawn,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "First to see the dark coming. First to be elsewhere."}
  - {code: ww02, name: "Candle Moth", rarity: Common, set: Wickwood, number: "2", type: Beast,
     cost: 1, power: 2, drawing: moth forest ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "It has loved every flame it ever met."}
  - {code: ww03, name: "Puddle Prince", rarity: Common, set: Wickwood, number: "3", type: Beast,
     cost: 1, power: 1, ability: lone, drawing: frog forest moss,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "His kingdom returns whenever it rains."}
  - {code: ww04, name: "Gutter Cat", rarity: Common, set: Wickwood, number: "4", type: Beast,
     cost: 1, power: 1, ability: ambush, drawing: cat city storm,
     attributes: {faction: Wayfarers, glow: 1, nocturnal: false},
     flavour: "Nine lives, all of them in arrears."}
  - {code: ww05, name: "Belfry Flitter", rarity: Common, set: Wickwood, number: "5", type: Beast,
     cost: 1, power: 2, drawing: bat city dusk,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: true},
     flavour: "Sleeps through the bells. Wakes for gossip."}
  - {code: ww06, name: "Glowcap", rarity: Common, set: Wickwood, number: "6", type: Flora,
     cost: 1, power: 1, ability: surge, drawing: mushroom cavern abyss,
     attributes: {faction: Deepkin, glow: 1, nocturnal: true},
     flavour: "Good to read by. Unwise to eat."}
  - {code: ww07, name: "Brassback Beetle", rarity: Common, set: Wickwood, number: "7", type: Beast,
     cost: 1, power: 2, ability: guard, drawing: beetle dunes sun,
     attributes: {faction: Kindlers, glow: 5, nocturnal: false},
     flavour: "Tinkers follow it about, waiting for it to moult."}
  - {code: ww08, name: "Attic Weaver", rarity: Common, set: Wickwood, number: "8", type: Beast,
     cost: 1, power: 1, ability: ambush, drawing: spider city moon,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: true},
     flavour: "She has read every letter you hid up there."}
  - {code: ww09, name: "Spare Key", rarity: Common, set: Wickwood, number: "9", type: Relic,
     cost: 1, power: 1, ability: scout, drawing: key city dawn,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "It fits a door that has not been built yet."}
  - {code: ww10, name: "Thistledown Ram", rarity: Common, set: Wickwood, number: "10", type: Beast,
     cost: 2, power: 3, drawing: ram peaks meadow,
     attributes: {faction: Wildfolk, glow: 3, nocturnal: false},
     flavour: "Has never lost an argument with a gate."}
  - {code: ww11, name: "Cinder Fox", rarity: Common, set: Wickwood, number: "11", type: Beast,
     cost: 2, power: 2, ability: ambush, drawing: fox forest ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Follow the small black footprints, and bring water."}
  - {code: ww12, name: "Barn Sentinel", rarity: Common, set: Wickwood, number: "12", type: Beast,
     cost: 2, power: 3, ability: guard, drawing: owl forest dawn,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "The question is always the same. Have an answer ready."}
  - {code: ww13, name: "Tattle Raven", rarity: Common, set: Wickwood, number: "13", type: Beast,
     cost: 2, power: 2, ability: scout, drawing: raven city dusk,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: true},
     flavour: "One crust for a secret. Two to keep yours."}
  - {code: ww14, name: "Greymantle Yearling", rarity: Common, set: Wickwood, number: "14", type: Beast,
     cost: 2, power: 2, ability: rally, drawing: wolf forest storm,
     attributes: {faction: Wayfarers, glow: 1, nocturnal: false},
     flavour: "Still learning the words to the howl."}
  - {code: ww15, name: "Lamplighter's Round", rarity: Common, set: Wickwood, number: "15", type: Relic,
     cost: 2, power: 2, ability: rally, drawing: lantern city moon,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: true},
     flavour: "Four hundred lamps, and she greets each by name."}
  - {code: ww16, name: "Hedge Tonic", rarity: Common, set: Wickwood, number: "16", type: Relic,
     cost: 2, power: 2, ability: surge, drawing: potion forest moss,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "Cures coughs, curses and curiosity about the recipe."}
  - {code: ww17, name: "Militia Buckler", rarity: Common, set: Wickwood, number: "17", type: Relic,
     cost: 2, power: 3, ability: guard, drawing: shield city meadow,
     attributes: {faction: Wildfolk, glow: 3, nocturnal: false},
     flavour: "A pot lid on weekdays."}
  - {code: ww18, name: "Dune Adder", rarity: Common, set: Wickwood, number: "18", type: Beast,
     cost: 2, power: 2, ability: strike, drawing: serpent dunes sun,
     attributes: {faction: Kindlers, glow: 5, nocturnal: false},
     flavour: "The sand writes its name and quickly rubs it out."}
  - {code: ww19, name: "Dawn Lily", rarity: Common, set: Wickwood, number: "19", type: Flora,
     cost: 2, power: 1, ability: grow, drawing: flower peaks dawn,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "It still opens each morning, on principle."}
  - {code: ww20, name: "Porch Haunt", rarity: Common, set: Wickwood, number: "20", type: Spirit,
     cost: 2, power: 2, ability: lone, drawing: ghost city moon,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: true},
     flavour: "He only wants to know if you wiped your feet."}
  - {code: ww21, name: "Wayside Inn", rarity: Common, set: Wickwood, number: "21", type: Place,
     cost: 3, power: 4, ability: rally, drawing: cottage forest dusk,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: true},
     flavour: "The soup has been on since before the sun fell."}
  - {code: ww22, name: "Toll Road Cutpurse", rarity: Common, set: Wickwood, number: "22", type: Hero,
     cost: 3, power: 4, ability: ambush, drawing: rogue forest moss,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "Cheaper than the toll, and more polite."}
  - {code: ww23, name: "Gate Warden", rarity: Common, set: Wickwood, number: "23", type: Hero,
     cost: 3, power: 5, ability: guard, drawing: knight city storm,
     attributes: {faction: Wayfarers, glow: 1, nocturnal: false},
     flavour: "Night shift, year eleven."}
  - {code: ww24, name: "Honeythief Bear", rarity: Common, set: Wickwood, number: "24", type: Beast,
     cost: 3, power: 5, drawing: bear forest sun,
     attributes: {faction: Kindlers, glow: 5, nocturnal: false},
     flavour: "Regrets nothing. Swollen everywhere."}
  - {code: ww25, name: "Bracken Stag", rarity: Common, set: Wickwood, number: "25", type: Beast,
     cost: 3, power: 5, drawing: stag forest moss,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "The path is wherever he last walked."}
  - {code: ww26, name: "Quarry Shard", rarity: Common, set: Wickwood, number: "26", type: Relic,
     cost: 3, power: 4, ability: surge, drawing: crystal cavern rose,
     attributes: {faction: Kindlers, glow: 3, nocturnal: false},
     flavour: "A splinter of noon, still warm."}
  - {code: ww27, name: "Barrow Grinner", rarity: Common, set: Wickwood, number: "27", type: Spirit,
     cost: 3, power: 3, ability: comeback, drawing: skull ruins venom,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "He finally got the joke."}
  - {code: ww28, name: "Border Watchtower", rarity: Common, set: Wickwood, number: "28", type: Place,
     cost: 4, power: 7, ability: guard, drawing: tower peaks storm,
     attributes: {faction: Wayfarers, glow: 1, nocturnal: false},
     flavour: "The border moved. The tower declined."}
  - {code: ww29, name: "Cairn Walker", rarity: Common, set: Wickwood, number: "29", type: Construct,
     cost: 4, power: 7, drawing: golem peaks moss,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "Every traveller added a stone. One added too many."}
  - {code: ww30, name: "Smith's Apprentice Piece", rarity: Common, set: Wickwood, number: "30", type: Relic,
     cost: 4, power: 6, ability: strike, drawing: hammer cavern ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Her first hammer was made with a rock."}
  - {code: ww31, name: "Snowline Prowler", rarity: Common, set: Wickwood, number: "31", type: Beast,
     cost: 4, power: 6, ability: lone, drawing: wolf peaks frost,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: false},
     flavour: "You saw it because it had already eaten."}
  - {code: ww32, name: "Curfew Bell", rarity: Common, set: Wickwood, number: "32", type: Relic,
     cost: 4, power: 6, ability: rally, drawing: bell city ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Rung at dusk. It has been ringing for some time."}
  - {code: ww33, name: "Old Orchard Oak", rarity: Common, set: Wickwood, number: "33", type: Flora,
     cost: 5, power: 9, drawing: tree peaks meadow,
     attributes: {faction: Wildfolk, glow: 3, nocturnal: false},
     flavour: "It has been mistaken for a hill, and takes this well."}
  - {code: ww34, name: "Moonmilk Moth", rarity: Uncommon, set: Wickwood, number: "34", type: Beast,
     cost: 1, power: 1, ability: surge, drawing: moth clouds moon,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: true},
     flavour: "It drinks from reflections and leaves them dim."}
  - {code: ww35, name: "Thornwitch's Familiar", rarity: Uncommon, set: Wickwood, number: "35", type: Beast,
     cost: 1, power: 1, ability: scout, drawing: cat forest venom,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "It is not clear who summoned whom."}
  - {code: ww36, name: "Frostwhisker", rarity: Uncommon, set: Wickwood, number: "36", type: Beast,
     cost: 1, power: 1, ability: lone, drawing: hare peaks frost,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: false},
     flavour: "Winter is only what it leaves behind."}
  - {code: ww37, name: "Vixen of the Veil", rarity: Uncommon, set: Wickwood, number: "37", type: Beast,
     cost: 2, power: 2, ability: strike, drawing: fox ruins void,
     attributes: {faction: Deepkin, glow: 0, nocturnal: true},
     flavour: "One tail in this world."}
  - {code: ww38, name: "Archivist Owl", rarity: Uncommon, set: Wickwood, number: "38", type: Beast,
     cost: 2, power: 2, ability: scout, drawing: owl ruins moon,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: true},
     flavour: "Overdue books are collected at night, silently."}
  - {code: ww39, name: "Borrowed Hour", rarity: Uncommon, set: Wickwood, number: "39", type: Relic,
     cost: 2, power: 2, ability: surge, drawing: hourglass dunes dusk,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: true},
     flavour: "To be returned with interest, at the worst moment."}
  - {code: ww40, name: "Widow of the Well", rarity: Uncommon, set: Wickwood, number: "40", type: Beast,
     cost: 2, power: 2, ability: strike, drawing: spider cavern venom,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "She grants wishes, mostly her own."}
  - {code: ww41, name: "Whispering Primer", rarity: Uncommon, set: Wickwood, number: "41", type: Relic,
     cost: 2, power: 1, ability: grow, drawing: book city rose,
     attributes: {faction: Kindlers, glow: 3, nocturnal: false},
     flavour: "It is always one chapter longer than you remember."}
  - {code: ww42, name: "Hedge Wizard", rarity: Uncommon, set: Wickwood, number: "42", type: Hero,
     cost: 3, power: 4, ability: scout, drawing: mage forest meadow,
     attributes: {faction: Wildfolk, glow: 3, nocturnal: false},
     flavour: "Knows three spells and which of them is a bluff."}
  - {code: ww43, name: "Emberguard Recruit", rarity: Uncommon, set: Wickwood, number: "43", type: Hero,
     cost: 3, power: 4, ability: rally, drawing: knight peaks ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Issued one sword, one spark and no instructions."}
  - {code: ww44, name: "Rooftop Knife", rarity: Uncommon, set: Wickwood, number: "44", type: Hero,
     cost: 3, power: 4, ability: strike, drawing: rogue city void,
     attributes: {faction: Deepkin, glow: 0, nocturnal: true},
     flavour: "The rent is low and the clients never look up."}
  - {code: ww45, name: "Fairy Ring Elder", rarity: Uncommon, set: Wickwood, number: "45", type: Flora,
     cost: 3, power: 3, ability: grow, drawing: mushroom forest rose,
     attributes: {faction: Kindlers, glow: 3, nocturnal: false},
     flavour: "The forest is a thing he is doing."}
  - {code: ww46, name: "Oathkeeper's Blade", rarity: Uncommon, set: Wickwood, number: "46", type: Relic,
     cost: 3, power: 3, ability: comeback, drawing: sword ruins dawn,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "It grows heavier with each excuse."}
  - {code: ww47, name: "Stormhorn", rarity: Uncommon, set: Wickwood, number: "47", type: Beast,
     cost: 4, power: 6, ability: ambush, drawing: ram peaks storm,
     attributes: {faction: Wayfarers, glow: 1, nocturnal: false},
     flavour: "Thunder is two of them disagreeing."}
  - {code: ww48, name: "Postal Zephyr", rarity: Uncommon, set: Wickwood, number: "48", type: Vessel,
     cost: 4, power: 6, ability: rally, drawing: airship clouds dawn,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Neither rain, nor dark, nor moderate dragon."}
  - {code: ww49, name: "Starpelt Bear", rarity: Uncommon, set: Wickwood, number: "49", type: Beast,
     cost: 4, power: 7, ability: guard, drawing: bear peaks moon,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: true},
     flavour: "She came down from the sky for the salmon."}
  - {code: ww50, name: "Sandglass Lion", rarity: Uncommon, set: Wickwood, number: "50", type: Beast,
     cost: 5, power: 8, ability: lone, drawing: lion dunes sun,
     attributes: {faction: Kindlers, glow: 5, nocturnal: false},
     flavour: "The desert ends where he stops pacing."}
  - {code: ww51, name: "Furnace Golem", rarity: Uncommon, set: Wickwood, number: "51", type: Construct,
     cost: 5, power: 9, drawing: golem cavern ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Heats the whole village, if asked nicely."}
  - {code: ww52, name: "The Unlit Door", rarity: Rare, set: Wickwood, number: "52", type: Place,
     cost: 2, power: 2, ability: ambush, drawing: gate ruins void,
     attributes: {faction: Deepkin, glow: 0, nocturnal: true},
     flavour: "It opens inward from both sides."}
  - {code: ww53, name: "Omen on the Wing", rarity: Rare, set: Wickwood, number: "53", type: Beast,
     cost: 2, power: 1, ability: comeback, drawing: raven peaks ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "It brings bad news early, while there is still time."}
  - {code: ww54, name: "Cup of Small Suns", rarity: Rare, set: Wickwood, number: "54", type: Relic,
     cost: 3, power: 4, ability: rally, drawing: chalice dunes ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Pass it left. Do not look straight at it."}
  - {code: ww55, name: "Ysolde, Wick-Knight", rarity: Rare, set: Wickwood, number: "55", type: Hero,
     cost: 3, power: 3, ability: comeback, drawing: knight ruins dawn,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "She carried one candle across the war, and it never went out."}
  - {code: ww56, name: "The Pale Hart", rarity: Rare, set: Wickwood, number: "56", type: Beast,
     cost: 4, power: 6, ability: lone, drawing: stag forest frost,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: false},
     flavour: "Hunters who see it go home and take up bees."}
  - {code: ww57, name: "Observatory of Ash", rarity: Rare, set: Wickwood, number: "57", type: Place,
     cost: 3, power: 4, ability: scout, drawing: tower clouds dusk,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: true},
     flavour: "They charted where the stars were, in case they come back."}
  - {code: ww58, name: "Jade Coil Oracle", rarity: Rare, set: Wickwood, number: "58", type: Beast,
     cost: 4, power: 6, ability: strike, drawing: serpent ruins venom,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "Every prophecy is true. Most are about being bitten."}
  - {code: ww59, name: "Hollow Crown", rarity: Rare, set: Wickwood, number: "59", type: Relic,
     cost: 4, power: 6, ability: rally, drawing: crown ruins storm,
     attributes: {faction: Wayfarers, glow: 1, nocturnal: false},
     flavour: "It has outlived nine heads and is seeing a tenth."}
  - {code: ww60, name: "Mount Grumble", rarity: Rare, set: Wickwood, number: "60", type: Place,
     cost: 5, power: 8, ability: strike, drawing: volcano peaks ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Dormant, say the people selling the land."}
  - {code: ww61, name: "Highhearth Keep", rarity: Rare, set: Wickwood, number: "61", type: Place,
     cost: 5, power: 9, ability: guard, drawing: castle peaks dusk,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: true},
     flavour: "Every window lit, every night, for whoever is still out there."}
  - {code: ww62, name: "Rimefang Wyrm", rarity: Rare, set: Wickwood, number: "62", type: Dragon,
     cost: 6, power: 12, drawing: dragon peaks frost,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: false},
     flavour: "It hoards silence, and has a great deal."}
  - {code: ww63, name: "Orrin, Last Astronomer", rarity: Epic, set: Wickwood, number: "63", type: Hero,
     cost: 4, power: 6, ability: rally, drawing: mage clouds void,
     attributes: {faction: Deepkin, glow: 0, nocturnal: true},
     flavour: "He saw the sun fall and wrote down the time."}
  - {code: ww64, name: "Mother of Howls", rarity: Epic, set: Wickwood, number: "64", type: Beast,
     cost: 5, power: 8, ability: rally, drawing: wolf forest moon,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: true},
     flavour: "The moon answers her."}
  - {code: ww65, name: "The Thousand-Lamp Tree", rarity: Epic, set: Wickwood, number: "65", type: Flora,
     cost: 3, power: 3, ability: grow, drawing: tree forest void,
     attributes: {faction: Deepkin, glow: 0, nocturnal: true},
     flavour: "Plant one light. Wait."}
  - {code: ww66, name: "Daybreaker", rarity: Epic, set: Wickwood, number: "66", type: Relic,
     cost: 5, power: 8, ability: strike, drawing: sword clouds sun,
     attributes: {faction: Kindlers, glow: 5, nocturnal: false},
     flavour: "Forged from the last ray to touch the ground."}
  - {code: ww67, name: "The Velvet Regent", rarity: Epic, set: Wickwood, number: "67", type: Hero,
     cost: 5, power: 7, ability: comeback, drawing: queen city rose,
     attributes: {faction: Kindlers, glow: 3, nocturnal: false},
     flavour: "She has abdicated twice, each time upward."}
  - {code: ww68, name: "Aurum, Noon's Heir", rarity: Epic, set: Wickwood, number: "68", type: Beast,
     cost: 6, power: 12, ability: guard, drawing: lion clouds dawn,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Shadows stand to attention behind him."}
  - {code: ww69, name: "Solenne, the Fallen Sun", rarity: Legendary, set: Wickwood, number: "69", type: Spirit,
     cost: 6, power: 10, ability: comeback, drawing: phoenix clouds ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "She did not go out. She is only getting her breath back."}
  - {code: ww70, name: "Vesper, Eater of Dusk", rarity: Legendary, set: Wickwood, number: "70", type: Dragon,
     cost: 6, power: 11, ability: strike, drawing: dragon peaks void,
     attributes: {faction: Deepkin, glow: 0, nocturnal: true},
     flavour: "Evenings used to be longer."}
  - {code: ww71, name: "The First Lantern", rarity: Legendary, set: Wickwood, number: "71", type: Relic,
     cost: 3, power: 3, ability: grow, drawing: lantern ruins sun,
     attributes: {faction: Kindlers, glow: 5, nocturnal: false},
     flavour: "All other fire is a rumour of this one."}
  - {code: ww72, name: "Elowen of the Wickwood", rarity: Legendary, set: Wickwood, number: "72", type: Hero,
     cost: 5, power: 8, ability: rally, drawing: queen forest moss,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "The trees do not bow. They lean in to listen."}
  - {code: db01, name: "Rockpool Bruiser", rarity: Common, set: The Drowned Bell, number: "1", type: Beast,
     cost: 1, power: 2, ability: guard, drawing: crab sea dawn,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Undefeated in a territory of four square feet."}
  - {code: db02, name: "Drift Lamp", rarity: Common, set: The Drowned Bell, number: "2", type: Beast,
     cost: 1, power: 1, ability: surge, drawing: jellyfish reef abyss,
     attributes: {faction: Deepkin, glow: 1, nocturnal: true},
     flavour: "No brain, no heart, and a full social calendar."}
  - {code: db03, name: "Penny Koi", rarity: Common, set: The Drowned Bell, number: "3", type: Beast,
     cost: 1, power: 2, drawing: koi reef tide,
     attributes: {faction: Deepkin, glow: 2, nocturnal: false},
     flavour: "Lives on wishes and is getting stout."}
  - {code: db04, name: "Hatchling Voyager", rarity: Common, set: The Drowned Bell, number: "4", type: Beast,
     cost: 1, power: 1, ability: scout, drawing: turtle sea meadow,
     attributes: {faction: Wildfolk, glow: 3, nocturnal: false},
     flavour: "Ten yards of beach, then ten thousand miles."}
  - {code: db05, name: "Saltmarsh Croaker", rarity: Common, set: The Drowned Bell, number: "5", type: Beast,
     cost: 1, power: 1, ability: ambush, drawing: frog sea venom,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "Sings bass in the fog."}
  - {code: db06, name: "Ship's Cat", rarity: Common, set: The Drowned Bell, number: "6", type: Beast,
     cost: 2, power: 2, ability: lone, drawing: cat sea sun,
     attributes: {faction: Kindlers, glow: 5, nocturnal: false},
     flavour: "Outranks everyone but the cook."}
  - {code: db07, name: "Bottled Squall", rarity: Common, set: The Drowned Bell, number: "7", type: Relic,
     cost: 2, power: 2, ability: strike, drawing: potion sea storm,
     attributes: {faction: Wayfarers, glow: 1, nocturnal: false},
     flavour: "Do not shake."}
  - {code: db08, name: "Wrecker's Light", rarity: Common, set: The Drowned Bell, number: "8", type: Relic,
     cost: 2, power: 2, ability: ambush, drawing: lantern sea venom,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "This way, it says. Plenty of room."}
  - {code: db09, name: "Fogbound Buoy", rarity: Common, set: The Drowned Bell, number: "9", type: Relic,
     cost: 2, power: 3, ability: guard, drawing: bell sea storm,
     attributes: {faction: Wayfarers, glow: 1, nocturnal: false},
     flavour: "One ring for rocks. Two for things like rocks."}
  - {code: db10, name: "Secondhand Compass", rarity: Common, set: The Drowned Bell, number: "10", type: Relic,
     cost: 2, power: 2, ability: scout, drawing: compass sea dawn,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Points to where its last owner went down."}
  - {code: db11, name: "Sea Cave Shrieker", rarity: Common, set: The Drowned Bell, number: "11", type: Beast,
     cost: 2, power: 3, drawing: bat cavern tide,
     attributes: {faction: Deepkin, glow: 2, nocturnal: false},
     flavour: "Has mapped the whole coast by complaining at it."}
  - {code: db12, name: "Tidebloom", rarity: Common, set: The Drowned Bell, number: "12", type: Flora,
     cost: 2, power: 1, ability: grow, drawing: flower reef tide,
     attributes: {faction: Deepkin, glow: 2, nocturnal: false},
     flavour: "Picked at low water, missed by high."}
  - {code: db13, name: "Pearl Diver", rarity: Common, set: The Drowned Bell, number: "13", type: Hero,
     cost: 3, power: 4, ability: scout, drawing: diver reef tide,
     attributes: {faction: Deepkin, glow: 2, nocturnal: false},
     flavour: "Paid by the pearl, charged by the breath."}
  - {code: db14, name: "Rusted Bower", rarity: Common, set: The Drowned Bell, number: "14", type: Relic,
     cost: 3, power: 5, ability: guard, drawing: anchor reef sun,
     attributes: {faction: Kindlers, glow: 5, nocturnal: false},
     flavour: "Still holding. The ship left years ago."}
  - {code: db15, name: "Netmender's Hut", rarity: Common, set: The Drowned Bell, number: "15", type: Place,
     cost: 3, power: 4, ability: rally, drawing: cottage sea storm,
     attributes: {faction: Wayfarers, glow: 1, nocturnal: false},
     flavour: "Mostly holes, tied together with patience."}
  - {code: db16, name: "Drowned Deckhand", rarity: Common, set: The Drowned Bell, number: "16", type: Spirit,
     cost: 3, power: 3, ability: comeback, drawing: ghost reef tide,
     attributes: {faction: Deepkin, glow: 2, nocturnal: false},
     flavour: "Nobody has told him that his watch is over."}
  - {code: db17, name: "Dockside Smuggler", rarity: Common, set: The Drowned Bell, number: "17", type: Hero,
     cost: 3, power: 5, drawing: rogue sea moon,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: true},
     flavour: "Nothing to declare, in six languages."}
  - {code: db18, name: "Herring Cutter", rarity: Common, set: The Drowned Bell, number: "18", type: Vessel,
     cost: 4, power: 7, drawing: ship sea meadow,
     attributes: {faction: Wildfolk, glow: 3, nocturnal: false},
     flavour: "You will smell her before the lookout sees her."}
  - {code: db19, name: "Barnacle Hulk", rarity: Common, set: The Drowned Bell, number: "19", type: Construct,
     cost: 4, power: 7, ability: guard, drawing: golem reef tide,
     attributes: {faction: Deepkin, glow: 2, nocturnal: false},
     flavour: "It stood still for one century too long."}
  - {code: db20, name: "Quayside Gull-Crow", rarity: Common, set: The Drowned Bell, number: "20", type: Beast,
     cost: 1, power: 1, ability: ambush, drawing: raven sea meadow,
     attributes: {faction: Wildfolk, glow: 3, nocturnal: false},
     flavour: "That was your lunch."}
  - {code: db21, name: "Shoal Calf", rarity: Common, set: The Drowned Bell, number: "21", type: Beast,
     cost: 5, power: 9, drawing: whale sea frost,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: false},
     flavour: "Forty tons, and wants to play."}
  - {code: db22, name: "Rosewater Stinger", rarity: Uncommon, set: The Drowned Bell, number: "22", type: Beast,
     cost: 1, power: 1, ability: ambush, drawing: jellyfish reef rose,
     attributes: {faction: Kindlers, glow: 3, nocturnal: false},
     flavour: "The prettiest mistake you will make all summer."}
  - {code: db23, name: "Key to the Locker", rarity: Uncommon, set: The Drowned Bell, number: "23", type: Relic,
     cost: 1, power: 1, ability: scout, drawing: key reef abyss,
     attributes: {faction: Deepkin, glow: 1, nocturnal: true},
     flavour: "Everything lost at sea is filed alphabetically."}
  - {code: db24, name: "Moonscale Carp", rarity: Uncommon, set: The Drowned Bell, number: "24", type: Beast,
     cost: 2, power: 1, ability: grow, drawing: koi clouds moon,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: true},
     flavour: "It climbed the waterfall and saw no reason to stop."}
  - {code: db25, name: "Mutineer's Grin", rarity: Uncommon, set: The Drowned Bell, number: "25", type: Spirit,
     cost: 2, power: 1, ability: comeback, drawing: skull sea ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "The vote was close."}
  - {code: db26, name: "Captain's Last Log", rarity: Uncommon, set: The Drowned Bell, number: "26", type: Relic,
     cost: 2, power: 2, ability: surge, drawing: book sea abyss,
     attributes: {faction: Deepkin, glow: 1, nocturnal: true},
     flavour: "The final entry is dated tomorrow."}
  - {code: db27, name: "Ironclaw Toll-Crab", rarity: Uncommon, set: The Drowned Bell, number: "27", type: Beast,
     cost: 3, power: 4, ability: strike, drawing: crab reef ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Exact change only."}
  - {code: db28, name: "Kelp Strangler", rarity: Uncommon, set: The Drowned Bell, number: "28", type: Beast,
     cost: 3, power: 4, ability: ambush, drawing: serpent reef moss,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "One of these weeds is not like the others."}
  - {code: db29, name: "Nautilus Aegis", rarity: Uncommon, set: The Drowned Bell, number: "29", type: Relic,
     cost: 3, power: 5, ability: guard, drawing: shield reef tide,
     attributes: {faction: Deepkin, glow: 2, nocturnal: false},
     flavour: "Hold it to your ear to hear battles."}
  - {code: db30, name: "Gannet Point Light", rarity: Uncommon, set: The Drowned Bell, number: "30", type: Place,
     cost: 4, power: 6, ability: rally, drawing: lighthouse sea dusk,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: true},
     flavour: "The keeper has not missed a night, nor aged one."}
  - {code: db31, name: "Inkwell Lurker", rarity: Uncommon, set: The Drowned Bell, number: "31", type: Beast,
     cost: 4, power: 6, ability: lone, drawing: kraken cavern venom,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "Eight arms, eight unfinished novels."}
  - {code: db32, name: "Tidecaller Adept", rarity: Uncommon, set: The Drowned Bell, number: "32", type: Hero,
     cost: 4, power: 6, ability: ambush, drawing: mage sea tide,
     attributes: {faction: Deepkin, glow: 2, nocturnal: false},
     flavour: "The trick is to call it just before it comes."}
  - {code: db33, name: "Island-in-Waiting", rarity: Uncommon, set: The Drowned Bell, number: "33", type: Beast,
     cost: 5, power: 9, ability: guard, drawing: turtle reef moss,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: false},
     flavour: "Appears on three maps, in three places."}
  - {code: db34, name: "Salvage Captain Brine", rarity: Rare, set: The Drowned Bell, number: "34", type: Hero,
     cost: 3, power: 3, ability: comeback, drawing: diver ruins abyss,
     attributes: {faction: Deepkin, glow: 1, nocturnal: true},
     flavour: "Finders, keepers. Breathers, leavers."}
  - {code: db35, name: "The Midnight Packet", rarity: Rare, set: The Drowned Bell, number: "35", type: Vessel,
     cost: 4, power: 6, ability: ambush, drawing: ship sea void,
     attributes: {faction: Deepkin, glow: 0, nocturnal: true},
     flavour: "Always on time, to ports that sank long ago."}
  - {code: db36, name: "Coral Diadem", rarity: Rare, set: The Drowned Bell, number: "36", type: Relic,
     cost: 3, power: 3, ability: grow, drawing: crown reef rose,
     attributes: {faction: Kindlers, glow: 3, nocturnal: false},
     flavour: "It fits better every year. It no longer comes off."}
  - {code: db37, name: "Undertow Gate", rarity: Rare, set: The Drowned Bell, number: "37", type: Place,
     cost: 2, power: 2, ability: surge, drawing: gate reef abyss,
     attributes: {faction: Deepkin, glow: 1, nocturnal: true},
     flavour: "The tide has to go out somewhere."}
  - {code: db38, name: "Heart of the Glacier", rarity: Rare, set: The Drowned Bell, number: "38", type: Relic,
     cost: 4, power: 6, ability: lone, drawing: crystal sea frost,
     attributes: {faction: Wayfarers, glow: 3, nocturnal: false},
     flavour: "It beats once each winter."}
  - {code: db39, name: "Sunken Carillon", rarity: Rare, set: The Drowned Bell, number: "39", type: Place,
     cost: 5, power: 8, ability: rally, drawing: castle reef abyss,
     attributes: {faction: Deepkin, glow: 1, nocturnal: true},
     flavour: "On calm nights, fishermen set their clocks by it."}
  - {code: db40, name: "Stormglass", rarity: Rare, set: The Drowned Bell, number: "40", type: Relic,
     cost: 2, power: 2, ability: strike, drawing: hourglass sea storm,
     attributes: {faction: Wayfarers, glow: 1, nocturnal: false},
     flavour: "Turn it over and run for harbour."}
  - {code: db41, name: "The Cloud Shepherd", rarity: Epic, set: The Drowned Bell, number: "41", type: Beast,
     cost: 6, power: 11, ability: rally, drawing: whale clouds dusk,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: true},
     flavour: "Rain is how it counts its flock."}
  - {code: db42, name: "Admiral Hollowmere", rarity: Epic, set: The Drowned Bell, number: "42", type: Hero,
     cost: 5, power: 7, ability: comeback, drawing: knight sea abyss,
     attributes: {faction: Deepkin, glow: 1, nocturnal: true},
     flavour: "He went down with his ship and kept giving orders."}
  - {code: db43, name: "The Last Light West", rarity: Epic, set: The Drowned Bell, number: "43", type: Place,
     cost: 4, power: 7, ability: guard, drawing: lighthouse sea ember,
     attributes: {faction: Kindlers, glow: 4, nocturnal: false},
     flavour: "Beyond it the chart just says sorry."}
  - {code: db44, name: "Maelstrom Drake", rarity: Epic, set: The Drowned Bell, number: "44", type: Dragon,
     cost: 6, power: 11, ability: ambush, drawing: dragon sea tide,
     attributes: {faction: Deepkin, glow: 2, nocturnal: false},
     flavour: "It chases its tail, and fleets vanish."}
  - {code: db45, name: "The Drowned Bell", rarity: Legendary, set: The Drowned Bell, number: "45", type: Relic,
     cost: 4, power: 6, ability: rally, drawing: bell ruins abyss,
     attributes: {faction: Deepkin, glow: 1, nocturnal: true},
     flavour: "When it rings, the sea will give everything back."}
  - {code: db46, name: "Old Nine-Fathom", rarity: Legendary, set: The Drowned Bell, number: "46", type: Beast,
     cost: 6, power: 11, ability: lone, drawing: kraken sea void,
     attributes: {faction: Deepkin, glow: 0, nocturnal: true},
     flavour: "That is the measure of the eye."}
  - {code: db47, name: "Maris, Queen Below", rarity: Legendary, set: The Drowned Bell, number: "47", type: Hero,
     cost: 5, power: 8, ability: strike, drawing: queen reef abyss,
     attributes: {faction: Deepkin, glow: 1, nocturnal: true},
     flavour: "Every shore is hers twice a day."}
  - {code: db48, name: "The Wayfinder's Star", rarity: Legendary, set: The Drowned Bell, number: "48", type: Relic,
     cost: 2, power: 2, ability: scout, drawing: compass clouds dusk,
     attributes: {faction: Wildfolk, glow: 2, nocturnal: true},
     flavour: "It points at morning."}
  - {code: gd01, name: "Shard Beetle", rarity: Common, set: Glass Desert, number: "1", type: Beast,
     cost: 1, power: 1, ability: scout, drawing: beetle dunes rose,
     flavour: "It rolls a splinter of noon from dune to dune."}
  - {code: gd02, name: "Mirage Fox", rarity: Common, set: Glass Desert, number: "2", type: Beast,
     cost: 2, power: 2, ability: ambush, drawing: fox dunes frost,
     flavour: "Always one ridge further than it was."}
  - {code: gd03, name: "Caravan Lamp", rarity: Common, set: Glass Desert, number: "3", type: Relic,
     cost: 1, power: 2, drawing: lantern dunes venom,
     flavour: "Lit by day, so the sand can see you coming."}
  - {code: gd04, name: "Well-Keeper's Hut", rarity: Common, set: Glass Desert, number: "4", type: Place,
     cost: 3, power: 4, ability: guard, drawing: cottage dunes tide,
     flavour: "The water is free. The bucket is not."}
  - {code: gd05, name: "Salt Strider", rarity: Common, set: Glass Desert, number: "5", type: Beast,
     cost: 3, power: 5, drawing: spider dunes meadow,
     flavour: "Eight feet, and none of them burnt."}
  - {code: gd06, name: "Kiln Tortoise", rarity: Uncommon, set: Glass Desert, number: "6", type: Beast,
     cost: 4, power: 5, ability: guard, drawing: turtle dunes ember,
     flavour: "Travellers bake their bread on its back."}
  - {code: gd07, name: "Dust Cartographer", rarity: Uncommon, set: Glass Desert, number: "7", type: Hero,
     cost: 2, power: 2, ability: surge, drawing: rogue dunes storm,
     flavour: "Her maps are good until the wind changes."}
  - {code: gd08, name: "Prism Serpent", rarity: Uncommon, set: Glass Desert, number: "8", type: Beast,
     cost: 3, power: 3, ability: strike, drawing: serpent dunes moon,
     flavour: "You see seven of it. One bites."}
  - {code: gd09, name: "The Fused Stair", rarity: Rare, set: Glass Desert, number: "9", type: Place,
     cost: 4, power: 5, ability: rally, drawing: tower dunes void,
     flavour: "It melted upwards."}
  - {code: gd10, name: "Colossus of Panes", rarity: Rare, set: Glass Desert, number: "10", type: Beast,
     cost: 5, power: 7, ability: grow, drawing: golem dunes frost,
     flavour: "Every storm leaves it a little taller."}
  - {code: gd11, name: "Oracle of the Crater", rarity: Epic, set: Glass Desert, number: "11", type: Hero,
     cost: 5, power: 7, ability: comeback, drawing: mage dunes abyss,
     flavour: "She saw it fall, and has not blinked since."}
  - {code: gd12, name: "Noon, the Last Lion", rarity: Legendary, set: Glass Desert, number: "12", type: Beast,
     cost: 6, power: 11, ability: lone, drawing: lion dunes rose,
     flavour: "Where he lies down, it is still daytime."}

  # Each Uncommon and Rare has a foil. A variant gives only what differs from its base.
  - {code: ww34-foil, variant_of: ww34, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww35-foil, variant_of: ww35, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww36-foil, variant_of: ww36, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww37-foil, variant_of: ww37, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww38-foil, variant_of: ww38, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww39-foil, variant_of: ww39, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww40-foil, variant_of: ww40, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww41-foil, variant_of: ww41, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww42-foil, variant_of: ww42, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww43-foil, variant_of: ww43, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww44-foil, variant_of: ww44, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww45-foil, variant_of: ww45, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww46-foil, variant_of: ww46, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww47-foil, variant_of: ww47, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww48-foil, variant_of: ww48, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww49-foil, variant_of: ww49, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww50-foil, variant_of: ww50, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww51-foil, variant_of: ww51, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: ww52-foil, variant_of: ww52, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: ww53-foil, variant_of: ww53, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: ww54-foil, variant_of: ww54, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: ww55-foil, variant_of: ww55, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: ww56-foil, variant_of: ww56, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: ww57-foil, variant_of: ww57, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: ww58-foil, variant_of: ww58, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: ww59-foil, variant_of: ww59, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: ww60-foil, variant_of: ww60, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: ww61-foil, variant_of: ww61, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: ww62-foil, variant_of: ww62, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: db22-foil, variant_of: db22, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db23-foil, variant_of: db23, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db24-foil, variant_of: db24, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db25-foil, variant_of: db25, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db26-foil, variant_of: db26, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db27-foil, variant_of: db27, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db28-foil, variant_of: db28, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db29-foil, variant_of: db29, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db30-foil, variant_of: db30, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db31-foil, variant_of: db31, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db32-foil, variant_of: db32, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db33-foil, variant_of: db33, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: db34-foil, variant_of: db34, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: db35-foil, variant_of: db35, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: db36-foil, variant_of: db36, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: db37-foil, variant_of: db37, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: db38-foil, variant_of: db38, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: db39-foil, variant_of: db39, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: db40-foil, variant_of: db40, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: gd06-foil, variant_of: gd06, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: gd07-foil, variant_of: gd07, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: gd08-foil, variant_of: gd08, variant: Foil, finish: foil, refund: 16, craft_cost: 180}
  - {code: gd09-foil, variant_of: gd09, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
  - {code: gd10-foil, variant_of: gd10, variant: Foil, finish: foil, refund: 40, craft_cost: 480}
