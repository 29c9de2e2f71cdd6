"""The figures of the Cases page."""
