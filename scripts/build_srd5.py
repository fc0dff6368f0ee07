"""Builds rules/srd5/blocks.csv and species.csv from the fifth edition's tables.

    python -m scripts.build_srd5 FOLDER

The folder holds monsters.csv (edition, name, size, strength, walk_ft, fly_ft, swim_ft) and
species.csv (edition, name, size, speed_ft, powerful_build), as tabulated from SRD 5.1 and 5.2.
"""

import csv
import re
import sys
from pathlib import Path

TABLES = Path(__file__).parents[1] / "rules" / "srd5"

Row = dict[str, str]


def blocks(monsters: list[Row]) -> list[Row]:
    """A block that is "Medium or Small" becomes Medium."""
    return [
        {
            "edition": row["edition"],
            "name": row["name"],
            "size": row["size"].split()[0],
            "strength": row["strength"],
            "speed": row["walk_ft"] or "0",
            "fly": row["fly_ft"],
            "swim": row["swim_ft"],
            "build": "Beast of Burden" if row["name"] == "Mule" else "",
        }
        for row in monsters
    ]


def species(printed: list[Row]) -> list[Row]:
    """Of a species with a row for each size, the first stands."""
    rows: dict[tuple[str, str], Row] = {}
    for row in printed:
        name = re.sub(r".*\((.*)\)", r"\1", row["name"])
        made = {
            "edition": row["edition"],
            "name": name,
            "size": row["size"],
            "speed": row["speed_ft"],
            "build": "Powerful Build" if row["powerful_build"] else "",
        }
        rows.setdefault((row["edition"], name), made)
    return list(rows.values())


def main(folder: Path) -> None:
    for source, table, build in (("monsters", "blocks", blocks), ("species", "species", species)):
        with (folder / f"{source}.csv").open(encoding="utf-8", newline="") as file:
            rows = build(list(csv.DictReader(file)))
        with (TABLES / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
