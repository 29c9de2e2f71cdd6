"""Word meanings as sinusoidal curves through time (Wang, Di Buccio and Melucci, 2021)."""
