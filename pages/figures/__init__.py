"""Results in, Plotly figures out, with whatever exists only to be drawn."""
