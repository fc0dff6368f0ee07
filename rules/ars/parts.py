"""Passes on names that have moved."""

from rules.ars.anatomy import PARTS, WHOLE_BODY, Attack, Part, find_part, part_named

__all__ = ["PARTS", "WHOLE_BODY", "Attack", "Part", "find_part", "part_named"]
