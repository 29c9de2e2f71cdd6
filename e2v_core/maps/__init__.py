"""What a map shows of a model: its events, its mean states or its tree of histories."""
