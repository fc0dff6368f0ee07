"""Draws pictures with Pillow, which is imported only when the first one is asked for."""

# No text is under 26 pixels, since a phone shows a picture at about a third of this width.
WIDTH = 960
MARGIN = 24
ROOM = WIDTH - 2 * MARGIN
