"""Questions that every game in play answers together."""
