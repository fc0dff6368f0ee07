"""Replies that more than one command gives, and those that take some laying out."""
