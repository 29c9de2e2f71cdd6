"""Parts of the Analogies page."""
