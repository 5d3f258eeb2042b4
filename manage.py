#!/usr/bin/env python
from cardgame.cli import main

if __name__ == "__main__":
    main()
