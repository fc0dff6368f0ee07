"""Takes each command or button press to its cog, and its answer back."""
