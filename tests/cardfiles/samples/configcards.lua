Config = Config or {}
--[[ Every card, by its item name ]]
Config.Cards = {
  ['grunt'] = { label = 'Grunt', brand = 'warlords', rarity = 'Normal', image = 'grunt.png' },
  ['scout'] = { label = "Scout's Luck", brand = 'warlords', rarity = 'Uncommon' },
  ['chief'] = { label = 'Chief', brand = 'warlords', rarity = 'Epic' },
  ['queen'] = { label = 'Queen', brand = 'warlords', rarity = 'Legendary' },
  ['sketch'] = { label = 'Sketch', brand = 'warlords', rarity = 'Normal', style = 'OriginalArt' },
}
table.insert(Config.Cards, { name = 'raider', label = 'Raider', brand = 'raiders', rarity = 'Normal' })
