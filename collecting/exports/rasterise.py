"""Turns the SVG on standard input into a PNG on standard output. `bitmaps` runs it as a script."""

import sys
from pathlib import Path

from resvg import render, usvg

if __name__ == "__main__":
    options = usvg.Options.default()
    options.load_fonts_dir(str(Path(__file__).with_name("fonts")))
    options.load_system_fonts()  # for scripts that ours lack
    tree = usvg.Tree.from_str(sys.stdin.buffer.read().decode(), options)
    sys.stdout.buffer.write(render(tree, (1, 0, 0, 0, 1, 0)))
