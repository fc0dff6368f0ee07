"""Draws pictures with Pillow, which is imported only when the first one is asked for.

They are 960 pixels wide, with no text under 26: a phone shows them at about a third of that.
"""
