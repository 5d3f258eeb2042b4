local brand = 'warlords'
local usual = {
  Normal      = { max = 6, chance = 12,     packGate = false },
  Uncommon    = { max = 3, chance = 5,      packGate = false },
  Epic        = { max = 1, chance = 100 / 5000, packGate = true }, -- 1 in 5000
  Legendary   = { max = 2, chance = 0.0167, packGate = true },
  OriginalArt = { max = 1, chance = 0.0143, packGate = true },
}
Config.BoosterBoxes = {
  warlords_box = { packItem = 'warlords_pack', image = 'box.png' },
}
Config.BoosterPacks = {
  [brand .. '_pack'] = { label = 'Warlords Pack', brand = brand, rarityRules = usual },
  warlords_pack_legendary = {
    brand = brand, rarityRules = usual,
    guaranteedcards = { count = 2, rarities = { 'Legendary' } },
  },
}
function Config.Greet(player) if player then os.execute('echo hello') end end
