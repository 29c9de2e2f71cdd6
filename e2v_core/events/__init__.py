"""Event logs, and the Event2Vec model: its equations, training and baselines."""
