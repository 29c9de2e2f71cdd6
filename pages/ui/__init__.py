"""Widgets, literal text, the chart component and the link from a browser to its workspace."""
