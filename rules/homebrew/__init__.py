"""A GM's own size table: rows of text are checked into a `SizeTable`, which plays as a game."""
