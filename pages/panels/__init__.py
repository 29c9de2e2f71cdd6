"""Parts of a screen, grouped by the screen that they serve."""
