"""Changes to a creature that belong to no one game."""
