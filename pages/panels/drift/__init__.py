"""Parts of the Word drift page."""
