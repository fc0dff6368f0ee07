"""Discord's messages, interactions and limits, shared by the client and the stand-in."""
