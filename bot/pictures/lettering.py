"""Loads the font, checks what it can write, and fits text to a width."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont

from bot.pictures import SMALL
from rules.text.names import tidy

_NO_SUCH_LETTER = "\U0010ffff"
_PLAIN_SIGNS = str.maketrans({"♀": "-F", "♂": "-M"})
# Pictographs and flags, with the marks that join and vary them, and the digit of a keycap.
_EMOJI = re.compile(
    r"[#*0-9]\ufe0f?\u20e3|[\u200d\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2934\u2935\u2b00-\u2bff"
    r"\u203c\u2049\u2139\u24c2\u3030\u303d\u3297\u3299\ufe0e\ufe0f"
    r"\U0001f000-\U0001faff\U000e0020-\U000e007f]|<a?:\w+:\d+>"
)
# A sign of sex is part of a name only straight after a letter, as in Nidoran♀.
_LOOSE_SIGN = re.compile(r"(?<!\w)[♀♂]")


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    name = f"files/SourceSansPro-{'Semibold' if bold else 'Regular'}.ttf"
    path = str(files("font_source_sans_pro") / name)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def width_of(text: str, size: int, bold: bool = False) -> float:
    return font(size, bold).getlength(text)


@lru_cache(maxsize=2048)
def _glyph(letter: str) -> bytes:
    return bytes(font(SMALL, True).getmask(letter))


def writable(name: str | None) -> str | None:
    """Returns the name without its emoji, or None where any of it would be an empty box."""
    text = tidy(_EMOJI.sub(" ", _LOOSE_SIGN.sub("", name or "").translate(_PLAIN_SIGNS)))
    missing = _glyph(_NO_SUCH_LETTER)
    return text if text and all(_glyph(letter) != missing for letter in text) else None


@lru_cache(maxsize=1024)
def shortened(name: str, size: int, width: float, bold: bool = False) -> str:
    """Cuts a name to fit the width. The result is empty where it cannot be drawn."""
    text = whole = writable(name) or ""
    while font(size, bold).getlength(text) > width:
        whole = whole[:-1].rstrip()
        text = whole + "…"
    return text


def on_lines(pieces: Iterable[str], size: int, bold: bool, width: float) -> list[str]:
    """Joins pieces of text into lines, each with as many as fit the width."""
    lines: list[str] = []
    for piece in pieces:
        if lines and width_of((lines[-1] + piece).strip(), size, bold) <= width:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.strip() for line in lines]


def wrapped(text: str, size: int, bold: bool, width: float, most: int) -> list[str] | None:
    """Breaks text at spaces and hyphens into `most` lines or fewer, or else returns None."""
    lines = on_lines(re.split("(?<=[ -])", text), size, bold, width)
    fits = all(width_of(line, size, bold) <= width for line in lines)
    return lines if fits and len(lines) <= most else None
