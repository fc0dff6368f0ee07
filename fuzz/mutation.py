"""Damages text and files, and respells text without changing its meaning."""

import io
import re
import zipfile
from random import Random

_PIECES = (
    *" ,;.:=+-/×x&'\"()[]{}#~%@`*_|\\\t\n\r\0½²①٣７′″’–−，、·İßǅﬃ🐺",
    *("\u00a0", "\u200b", "\u202e", "\u0301", "\ufeff", "\u2028", " and ", " a ", "the ", " of "),
    *("0", "1", "12", "0.0", "1/0", "1,000", "1e9", "1e999", "1e-999", "9" * 30, "nan", "inf"),
    *("cm", " m", "ft", " in", "kg", "lb", " st", "gp", "hh", " ton", " long", " shoulder"),
    *("half", " dozen ", " hundred", " million", " x0", " x3", " · ", "{0}", "%s", "class "),
)


def damaged(chance: Random, text: str) -> str:
    for _ in range(chance.choice((1, 1, 2, 3, 6))):
        start = chance.randint(0, len(text))
        end = min(len(text), start + chance.choice((0, 0, 1, 1, 2, 8)))
        middle = chance.choices(
            ["", chance.choice(_PIECES), text[start:end] * 2, chance.choice(_PIECES) * 70],
            weights=[5, 15, 2, 1],
        )[0]
        text = text[:start] + middle + text[end:]
    return text


def respelt(chance: Random, text: str) -> str:
    """As another keyboard, or a careless typist, would have it."""
    if chance.random() < 0.5:
        text = "".join(chance.choice((one, one.upper())) for one in text)
    if chance.random() < 0.3:
        text = text.translate(str.maketrans("'\"", chance.choice(("’”", "′″"))))
    if chance.random() < 0.2:
        text = text.translate(str.maketrans("0123456789", "０１２３４５６７８９"))
    text = re.sub(" ", lambda _: chance.choice((" ", " ", "  ", "\u00a0")), text)
    return chance.choice(("", " ")) + text + chance.choice(("", " "))


def damaged_file(chance: Random, data: bytes) -> bytes:
    if chance.random() < 0.15:
        at = chance.randrange(len(data))
        return data[:at] + chance.choice((b"", chance.randbytes(1) + data[at + 1 :]))
    if not data.startswith(b"PK"):
        return damaged(chance, data.decode()).encode()
    # Inside the archive, or its checksum would catch nearly everything.
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        target = chance.choice([*old.namelist(), *["xl/worksheets/sheet1.xml"] * 10])
        for name in old.namelist():
            text = old.read(name).decode()
            if name == target:
                one = chance.choice(list(re.finditer(r'(?<==")[^"]*|(?<=>)[^<]+', text)))
                text = text[: one.start()] + damaged(chance, one[0]) + text[one.end() :]
            new.writestr(name, text)
    return out.getvalue()
