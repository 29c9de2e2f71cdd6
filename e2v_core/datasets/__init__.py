"""The data that comes with the package: life paths, the Brown Corpus and dated texts."""
