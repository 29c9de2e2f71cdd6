"""Parts of the Save and open page."""
