"""From a table of text to an event log: which column is what, and the order of events."""
