"""One typical call of each rule, a file for each game."""
