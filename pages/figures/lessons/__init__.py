"""The lessons: their words, their questions, and the training behind three of them."""
