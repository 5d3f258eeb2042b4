"""The released home of rules that are now in `collecting.editing`."""
