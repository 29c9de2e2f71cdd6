"""Each file format as a grid of text, indexed by row number."""
