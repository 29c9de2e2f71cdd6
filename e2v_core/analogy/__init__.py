"""Arithmetic on names: formulas, their answers, and examples worth asking."""
