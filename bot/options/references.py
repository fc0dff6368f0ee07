"""Holds what was typed for a creature, and works out which saved character it names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.replies.message import OPTION
from bot.replies.text import clipped, width
from bot.store.access import Character, Viewer, character_not_found
from bot.store.lookups import By, CharacterQuery
from rules import limits
from rules.core.creature import Creature
from rules.reading.resolver import ambiguous
from rules.reading.rolled_counts import Throws
from rules.text.names import PARTY, name_key, quoted, tidy
from rules.text.refusal import Corrections, Refusal

_MOST_CHARACTERS = 300
_OWNERS_NAMED = 4
_THE_CALLER = {"me", "myself", "my character"}

# Ends a group's suggestion, which then means the group even if a character has its name.
GROUP_MARK = " · group"

_MENTION = re.compile(r"<@!?(\d{1,19})>")
# Editing a command makes Discord send a suggestion's label in place of its value.
_CHOSEN = re.compile(r"(?:.* · )?character:(\d{1,19})")
_LABEL = re.compile(r"(.+?) · (?:your|.+'s) character(?:, deleted)?")
_WITH_OWNER = re.compile(r"(.+) \(@?(.+)\)")


@dataclass(frozen=True, slots=True)
class Subject:
    """A creature that a command is about. `origin` says which kind it was taken to be."""

    creature: Creature
    origin: str | None = None
    character: Character | None = None
    # The saved character that an unsaved one is a copy of, as in "3 Guard".
    copied: Character | None = None


def _whose(character: Character, viewer: Viewer) -> str:
    owner = "your" if viewer.owns(character) else f"{character.owner_name}'s"
    return f"{owner} character, deleted" if character.deleted else f"{owner} character"


def _label(character: Character, viewer: Viewer) -> str:
    return f"{character.name} · {_whose(character, viewer)}"


def origin_of(character: Character, viewer: Viewer) -> str | None:
    """Says whose it is, for a footer. That it is the viewer's own goes without saying."""
    if viewer.owns(character):
        return "deleted" if character.deleted else None
    return _whose(character, viewer)


def exact_value(character: Character) -> str:
    return f"character:{character.id}"


def suggested(characters: Sequence[Character], viewer: Viewer) -> Iterator[tuple[str, str]]:
    """Yields labels and values. A label that is cut short or ambiguous ends in its value."""
    labels = [_label(character, viewer) for character in characters]
    keys = [name_key(label) for label in labels]
    for character, label, key in zip(characters, labels, keys, strict=True):
        value = exact_value(character)
        if width(label) > OPTION or keys.count(key) > 1 or label.count(" · ") > 1:
            label = f"{clipped(label, OPTION - len(value) - 3)} · {value}"
        yield label, value


def _id(match: re.Match[str] | None) -> int | None:
    return int(match[1]) if match and int(match[1]) < 2**63 else None


@dataclass(frozen=True, slots=True)
class Reference:
    """What was typed for a creature. With no text, it is the caller's active character."""

    text: str | None = None
    saved_only: bool = False
    deleted_too: bool = False
    # Whether the command can do without, if the caller has no active character.
    optional: bool = False
    # Whether it may be a group, the party or a list.
    several: bool = False
    # Whether it may be a container, a spell or anything else that only bears a load.
    holders: bool = False
    # Whether the party takes in its mounts and other followers.
    followers: bool = True
    # How many saved characters a group or list may hold. More are refused unread.
    most: int = limits.TARGETS
    # Rolls a count that is given as dice.
    throws: Throws | None = field(default=None, compare=False)

    @classmethod
    def parse(cls, text: str, *, saved_only: bool = False, several: bool = False) -> "Reference":
        if len(text) > (most := limits.LIST_CHARACTERS if several else _MOST_CHARACTERS):
            problem = "That has {:,} characters, and the limit for a creature is {:,}. "
            advice = "Type a name, or measurements such as `185cm 80kg`."
            raise Refusal(problem + advice, len(text), most)
        if not name_key(text):
            raise Refusal(
                "That name is blank: it has only spaces or invisible characters. Type one, such as "
                "`Rutger`, or pick a suggestion."
            )
        return cls(tidy(text), saved_only, several=several)

    def queries(self, user_id: int) -> list[CharacterQuery]:
        """Lists what to ask the store for. `character` takes the answers in the same order."""
        text = self.text
        if text is None:
            return [(By.ACTIVE_OF_ID, user_id)]
        if (chosen := _id(_CHOSEN.fullmatch(text))) is not None:
            return [(By.ID, chosen)]
        by_name = By.NAME_EVEN_IF_DELETED if self.deleted_too else By.NAME
        wanted: list[CharacterQuery] = [(by_name, name_key(text))]
        if (member := _id(_MENTION.fullmatch(text))) is not None:
            wanted.append((By.ACTIVE_OF_ID, member))
        elif qualified := _LABEL.fullmatch(text) or _WITH_OWNER.fullmatch(text):
            wanted.append((by_name, name_key(qualified[1])))
        elif text.startswith("@"):
            wanted.append((By.ACTIVE_OF_NAME, name_key(text[1:])))
        elif wanted[0][1] in _THE_CALLER:
            wanted.append((By.ACTIVE_OF_ID, user_id))
        return wanted

    def character(self, viewer: Viewer, found: Sequence[Sequence[Character]]) -> Character | None:
        """Picks the saved character that the whole text names, if there is one."""
        text = self.text
        if text is None or _CHOSEN.fullmatch(text):
            usable = [saved for saved in found[0] if self.deleted_too or not saved.deleted]
            if not usable and (text or not self.optional):
                raise character_not_found() if text else self._no_active_character()
            return usable[0] if usable else None
        if not self.saved_only and viewer.ruleset.find_suggested(text):
            return None
        if candidates := _candidates(text, viewer, *found):
            if self.several and name_key(text) == PARTY:  # such a name may be stored or imported
                raise ambiguous(text, [PARTY + GROUP_MARK, _with_owner(candidates[0], candidates)])
            return _pick(candidates, viewer, text)
        if _MENTION.fullmatch(text):
            raise Refusal(
                "That member has no active character. They pick one with `/character use`."
            )
        if name_key(text) in _THE_CALLER:
            raise self._no_active_character()
        return None

    def _no_active_character(self) -> Refusal:
        advice = "Name a creature, such as `185cm 80kg`"
        if self.saved_only:
            advice = "Name one, pick one with `/character use`"
        return Refusal(
            f"You have no active character here. {advice}, or save one with `/character new`."
        )


def _candidates(
    text: str, viewer: Viewer, named: Sequence[Character], implied: Sequence[Character] = ()
) -> Sequence[Character]:
    """Chooses between those `named` by the whole text, and those that its form implies."""
    # Another's name that looks like a mention or a label must not stand in for what that means.
    own = [character for character in named if viewer.owns(character)]
    if _MENTION.fullmatch(text):
        return implied or own
    if _LABEL.fullmatch(text):
        labelled = [saved for saved in implied if name_key(_label(saved, viewer)) == name_key(text)]
        return labelled or own
    qualified = _WITH_OWNER.fullmatch(text)
    if named or not qualified:
        return named or implied
    owner = name_key(qualified[2])
    by_username = [saved for saved in implied if saved.owner_username == owner]
    by_name = [saved for saved in implied if name_key(saved.owner_name) == owner]
    return by_username + [saved for saved in by_name if saved not in by_username]


def _pick(candidates: Sequence[Character], viewer: Viewer, typed: str) -> Character:
    """Picks the caller's own, or else the only one. The living come before the deleted."""
    ordered = sorted(candidates, key=lambda character: character.deleted)
    own = [character for character in ordered if viewer.owns(character)]
    if own or len({character.owner_id for character in ordered}) == 1:
        return (own or ordered)[0]
    namesakes = len({name_key(character.name) for character in candidates}) == 1
    name = quoted(candidates[0].name) if namesakes else "That"
    offered = (_with_owner(character, candidates) for character in candidates[:_OWNERS_NAMED])
    problem = "{} could be any of {} characters. Which do you mean? Pick a suggestion, or type {}."
    raise Refusal(problem, name, len(candidates), Corrections(typed, offered))


def _with_owner(character: Character, among: Sequence[Character]) -> str:
    """Adds its owner's name, or their username where two owners share a display name."""
    owner = character.owner_name
    alike = {other.owner_id for other in among if name_key(other.owner_name) == name_key(owner)}
    if len(alike) > 1 and character.owner_username:
        owner = f"@{character.owner_username}"
    return f"{character.name} ({owner})"
