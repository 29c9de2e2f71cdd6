"""Questions about whole cases: their paths, types, groups, waits and outcomes."""
