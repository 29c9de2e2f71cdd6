"""Words through time."""
