"""A Space laid out in two or three dimensions."""
