"""Tables are CSV files beside the rules that use them."""

import csv
from pathlib import Path


def read_table(module_file: str, name: str) -> list[dict[str, str]]:
    with Path(module_file).with_name(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
