"""A strict stand-in for Discord's gateway and REST API, on loopback."""
