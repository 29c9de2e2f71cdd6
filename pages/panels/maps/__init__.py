"""Parts of the Map and the Poincaré disk."""
