"""The shell's way in to the same cogs that serve Discord."""
