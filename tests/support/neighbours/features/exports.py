EXAMPLES = {"^card-pictures/": "card-pictures/front-1-1.unsigned/00000000.jpg"}
LEAD_NOWHERE = ("unsigned/00000000.jpg",)
