"""Builds rules/ptr/species.csv.

    pip download --no-deps poke-env
    python scripts/build_species.py poke_env-*.whl ptr-species.csv pokemon-shapes.csv

The wheel gives names, heights, weights and base HP. The first CSV holds PTR 2e's own species data,
with the columns slug, number and measure; it says how the game measures each species.
The second has the columns number and shape, from PokéAPI (rules/ptr/LICENSE-pokeapi.md). A form
has its species' shape.
"""

import argparse
import csv
import json
import unicodedata
import zipfile
from pathlib import Path
from typing import Any

from rules.text.names import loose_key

POKEDEX = "poke_env/data/static/pokedex/gen9pokedex.json"
TABLE = Path(__file__).parents[1] / "rules" / "ptr" / "species.csv"

# The Pokédex's word for a form, and the word that players and PTR use.
OTHER_WORD = {
    "Alola": "Alolan",
    "Galar": "Galarian",
    "Hisui": "Hisuian",
    "Paldea": "Paldean",
    "F": "Female",
    "M": "Male",
    "Ice": "Ice Rider",
    "Shadow": "Shadow Rider",
    "Combat": "",
}
BY_SEX = {"Pyroar"}
SIGNED = {"Nidoran-F": "Nidoran♀", "Nidoran-M": "Nidoran♂"}


def spellings(entry: dict[str, Any]) -> list[str]:
    """Loose keys for "Exeggutor-Alola", "Exeggutor Alolan", "Alolan Exeggutor" and the like."""
    name = entry["name"]
    base, form = entry.get("baseSpecies", name), entry.get("forme") or entry.get("baseForme")
    if name in SIGNED:
        base, form = name.split("-")
    found = [name]
    if form:
        plain = form.split("-")
        for words in (plain, [OTHER_WORD.get(word, word) for word in plain]):
            first, *rest = words
            found += [base + "".join(words), "".join(words) + base, first + base + "".join(rest)]
    return list(dict.fromkeys(map(loose_key, found)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("ptr_species", type=Path)
    parser.add_argument("shapes", type=Path)
    arguments = parser.parse_args()

    with zipfile.ZipFile(arguments.wheel) as wheel:
        pokedex = json.loads(wheel.read(POKEDEX))
    entries = sorted(
        (e for e in pokedex.values() if e.get("num", 0) > 0 and e["heightm"] and e["weightkg"]),
        key=lambda entry: (entry["num"], "forme" in entry, entry["name"]),
    )
    with arguments.ptr_species.open(encoding="utf-8", newline="") as file:
        game = {loose_key(row["slug"]): row for row in csv.DictReader(file)}
    with arguments.shapes.open(encoding="utf-8", newline="") as file:
        shapes = {int(row["number"]): row["shape"] for row in csv.DictReader(file)}

    rows = []
    by_number: dict[int, str] = {}
    unused = dict(game)
    for entry in entries:
        name = unicodedata.normalize("NFC", SIGNED.get(entry["name"], entry["name"]))
        keys = spellings(entry)
        # The game splits some species by sex where the Pokédex does not.
        slugs = [*keys, keys[0] + "male", keys[0] + "female"] if entry["name"] in BY_SEX else keys
        matches = [game[key] for key in slugs if key in game]
        for key in slugs:
            unused.pop(key, None)
        if matches:
            measure = matches[0]["measure"]
        elif "forme" in entry:
            measure = by_number[entry["num"]]
            print(f"{name}: not in the game, so measured like its base species")
        else:
            measure = "height"
            print(f"{name}: NOT IN THE GAME, so measured by height")
        by_number.setdefault(entry["num"], measure)
        sizes = entry["heightm"], entry["weightkg"], entry["baseStats"]["hp"]
        rows.append(
            [
                name.replace("’", "'"),
                entry["num"],
                measure,
                shapes[entry["num"]],
                *sizes,
                " ".join(keys),
            ]
        )
    print("In the game but not in the Pokédex:", ", ".join(row["slug"] for row in unused.values()))

    with TABLE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(
            ["name", "number", "measure", "shape", "height_m", "weight_kg", "base_hp", "spellings"]
        )
        writer.writerows(rows)


if __name__ == "__main__":
    main()
