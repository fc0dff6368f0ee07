"""Draws pictures with Pillow, which is imported only when the first one is asked for."""

# Text is this large, since a phone shows a picture at about a third of its width.
SMALL, NORMAL, LARGE = 28, 32, 36
WIDTH = 960
MARGIN = 24
ROOM = WIDTH - 2 * MARGIN
