"""Card art drawn as SVG from a few words and a seed."""
