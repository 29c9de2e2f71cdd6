"""One history or many: their states, their futures, and the cases that are like them."""
