"""Builds rules/bestiary/items.csv from the fifth edition's equipment tables.

    python -m scripts.build_items FOLDER

The folder holds equipment.csv (edition, name, category, weight_lb, bundle, strength_required,
properties) and packs.csv (edition, pack, item, quantity), as tabulated from SRD 5.1 and 5.2.
"""

import csv
import re
import sys
import tomllib
from pathlib import Path

from rules.text.names import loose_key

TABLE = Path(__file__).parents[1] / "rules" / "bestiary" / "items.csv"
NAMES = tomllib.loads(Path(__file__).with_name("item_names.toml").read_text(encoding="utf-8"))

Row = dict[str, str]


def shown_name(printed: str) -> str:
    """Turns "Lantern, Hooded" into "Hooded lantern", and "Barding: Plate" into "Plate barding"."""
    name = NAMES["renamed"].get(printed, printed)
    name = re.sub(r" \(.*\)", "", name).lower()
    name = re.sub(r"barding: (.*?)(?: armor)?$", r"\1 barding", name)
    name = re.sub(r"(.*), (.*)", r"\2 \1", name)
    return name.replace("armor", "armour").capitalize()


def build(equipment: list[Row], packs: list[Row]) -> list[Row]:
    """Where both editions have an item, 5.2's row stands and 5.1's name is another for it."""
    newest: dict[str, Row] = {}
    printed: dict[str, list[str]] = {}
    for row in sorted(equipment, key=lambda row: row["edition"]):
        name = shown_name(row["name"])
        newest[name] = row
        printed.setdefault(name, []).append(row["name"])
    if strays := NAMES["also_called"].keys() - newest.keys():
        raise SystemExit(f"No such items: {', '.join(sorted(strays))}")
    return [_row(name, newest[name], printed[name], packs) for name in sorted(newest)]


def _row(name: str, row: Row, printed: list[str], packs: list[Row]) -> Row:
    others = {loose_key(one): one for one in [*printed, *NAMES["also_called"].get(name, [])]}
    others.pop(loose_key(name), None)
    contents = [
        shown_name(one["item"]).lower() + ("" if one["quantity"] == "1" else f" ×{one['quantity']}")
        for one in packs
        if (one["edition"], one["pack"]) == (row["edition"], row["name"])
    ]
    return {
        "name": name,
        "also_called": ";".join(others.values()),
        "category": row["category"],
        "weight_lb": row["weight_lb"] or "0",
        "bundle": row["bundle"],
        "strength": row["strength_required"],
        "properties": row["properties"],
        "contents": ";".join(contents),
        "source": f"SRD {row['edition']}",
    }


def _read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def main(folder: Path) -> None:
    rows = build(_read(folder / "equipment.csv"), _read(folder / "packs.csv"))
    with TABLE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
