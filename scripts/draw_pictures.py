"""Makes the pictures in docs/ by typing real commands: python -m scripts.draw_pictures"""

import asyncio
import io
import tempfile
from pathlib import Path

from PIL import Image

from bot.console.session import local_discord
from bot.pictures.canvas import PAPER
from bot.settings import Settings
from rules.core.shapes import SHAPES
from scripts.draw_shapes import sheet

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
# Each one's options for /character new, and its other fields.
PARTY = {
    "Rutger": (
        "race:human height:185cm weight:80kg",
        {"sex": "male", "armor": "plate", "hair": "brown"},
    ),
    "Maud": ("race:human height:168cm weight:62kg", {"sex": "female", "hair": "long auburn"}),
    "Durin": (
        "race:dwarf height:135cm weight:70kg strength:15",
        {
            "sex": "male",
            "age": "142",
            "armor": "chain",
            "hair": "red",
            "eyes": "green",
            "beard": "yes",
            "features": "bushy eyebrows",
            "expression": "friendly",
        },
    ),
    "Lirael": ("race:elf", {"sex": "female", "armor": "leather", "hair": "long white"}),
    "Pip": ("race:halfling", {"sex": "male"}),
    "Kwame": (
        "race:human height:192cm weight:105kg",
        {"sex": "male", "skin": "dark", "hair": "black", "beard": "yes"},
    ),
}
SET_UP = [
    *(f"/character new name:{name} {options}" for name, (options, _) in PARTY.items()),
    *(
        f"/character edit name:{name} field:{field} value:{value}"
        for name, (_, fields) in PARTY.items()
        for field, value in fields.items()
    ),
    "/character new name:Fang from:wolf",
    "/character edit name:Fang field:hair value:gray",
    "/ars hit target:Fang damage:12 part:right arm",
    "/ars hit target:Fang damage:5 part:right leg",
]
PEOPLES = ["human", "elf", "human", "dwarf", "half-orc", "tiefling", "halfling", "dragonborn"]
_FACE = 120
COMMANDS = [
    "/compare first:hill giant, dragon, hobbit, Rutger, wolf, horse, griffin",
    "/obstacle what:4ft ford who:human, halfling, dwarf, ogre",
    "/roll odnd count:1000 seed:docs",
    "/ptr matchup target:Onix footprint:true",
]


async def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        async with local_discord(Settings(f"sqlite:///{scratch}/pictures.db")) as discord:
            player = discord.player()
            for line in SET_UP:
                await player.types(line)
            replies = [await player.types(line) for line in COMMANDS]
            files = {reply.files[0].name: reply.files[0].data for reply in replies}
            party = await player.types(f"/compare first:{', '.join(PARTY)}")
            files["party.png"] = party.files[0].data
            for name, file in (("Durin", "card.png"), ("Fang", "wounds.png")):
                await player.types(f"/character show name:{name}")
                files[file] = (await player.presses("Card")).files[0].data
            faces = Image.new("RGB", (len(PEOPLES) * _FACE, 3 * _FACE), PAPER)
            for index, people in enumerate(PEOPLES * 3):
                rolled = await player.types(f"/roll body kind:{people} seed:docs{index}")
                face = Image.open(io.BytesIO(rolled.files[0].data)).resize((_FACE - 4,) * 2)
                row, column = divmod(index, len(PEOPLES))
                faces.paste(face, (column * _FACE + 2, row * _FACE + 2), face)
    for name, data in files.items():
        (FOLDER / name).write_bytes(data)
    faces.quantize().save(FOLDER / "faces.png", optimize=True)
    sheet(list(SHAPES), 12).quantize(8).save(FOLDER / "shapes.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
