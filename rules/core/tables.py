"""Tables are CSV files beside the rules that use them."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from rules.core.finding import Section
from rules.core.rulings import Ruling
from rules.text.phrase import Text


@dataclass(frozen=True)
class Table:
    """Holds a table or rule as /rules shows it: a row a line, short enough for a phone."""

    title: str
    sections: Sequence[Section]
    rulings: Sequence[Ruling] = ()

    @classmethod
    def of_lines(cls, title: str, lines: Iterable[Text], *cited: Ruling) -> "Table":
        return cls(title, [Section(None, notes=list(lines))], cited)


def read_table(module_file: str, name: str) -> list[dict[str, str]]:
    with Path(module_file).with_name(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
