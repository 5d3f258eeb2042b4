BODIES = {("post", "variants/"): {}}
