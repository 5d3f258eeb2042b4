Config = {}
Config.ShopLocation = vector3(1.5, -2.0, 30.0)
Config.Pity = { enabled = true, thresholds = { Epic = 8, Holo = 20 }, boosts = { Epic = 2.5 } }
