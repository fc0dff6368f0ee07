"""Each game's own commands."""
