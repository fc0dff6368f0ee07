"""Reads and shows measurements, exactly. docs/measurements.md describes them for users."""

# Every name here is public.
# mypy: implicit-reexport
# ruff: noqa: F401

from rules.units.estimate import Estimate, estimated_if, is_estimate
from rules.units.figures import show_coins, show_number
from rules.units.measurement import Measurement, length, span, weight
from rules.units.parse import (
    looks_like_measurements,
    parse_length,
    parse_load,
    parse_measurement,
    parse_measurements,
    parse_weight,
    readings,
)
from rules.units.scale import parse_scale
from rules.units.table import FOOT, GP, INCH, POUND, Kind, Unit
