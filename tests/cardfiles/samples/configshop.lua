Config.Shop = { items = {
  { item = 'warlords_pack', price = 25 },
  { item = 'warlords_box', price = 140 },
  { item = 'binder', price = 5 },
} }
