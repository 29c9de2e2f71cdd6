"""Event logs, the Event2Vec model, its training and what is read from it."""
