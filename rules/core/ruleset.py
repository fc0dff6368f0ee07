"""Gathers the games at one table, and everything that they declare."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from rules.core.common_traits import COMMON_TRAITS
from rules.core.creature import DIMENSIONS, Body, Creature
from rules.core.dice import Roller
from rules.core.load_rules import BORROWED_RATE, COINS_PER_POUND, CoinRate
from rules.core.rulings import Ruling, Rulings
from rules.core.system import Catalogue, System, Thresholds
from rules.core.trait import Trait
from rules.text.names import by_loose_key, closest, loose_key, quoted, which_of
from rules.text.phrase import Phrase
from rules.text.refusal import Corrections, Refusal
from rules.units import Measurement, looks_like_measurements, parse_measurements
from rules.units.table import COINS, POUNDS

_BETWEEN_GAMES = re.compile(r"[\s,;+]+")
_NO_GAME = ("", "and", "&")


@dataclass(frozen=True, eq=False)
class Ruleset:
    """Holds the installed games, which of them are off, and the values chosen for their toggles.

    A game that is off gives no answers. Its traits and names are still known, so that a sheet
    loses nothing when the game is switched off.
    """

    installed: Sequence[System]
    off: Collection[str] = ()
    rulings: Rulings = field(default_factory=dict)
    # These belong to no game and are defined outside the core, such as the bestiary and gear.
    shared: Sequence[Catalogue] = ()
    shared_traits: Sequence[Trait[Any]] = ()
    shared_rollers: Sequence[Roller] = ()

    def with_settings(self, off: Collection[str], chosen: Mapping[str, Any]) -> "Ruleset":
        """Returns the ruleset for one table. Keys of `chosen` that are no toggle's are ignored."""
        rulings = tuple((key, chosen[key]) for key in self.toggles if key in chosen)
        return _for_table(self, (), tuple(off), rulings)

    def with_games(self, games: tuple[System, ...]) -> "Ruleset":
        """Adds a table's own games, which lead the others."""
        settings = tuple(self.off), tuple(self.rulings.items())
        return _for_table(self, games, *settings) if games else self

    @cached_property
    def systems(self) -> Sequence[System]:
        """Lists the games in play."""
        return [system for system in self.installed if system.key not in self.off]

    @cached_property
    def coins_per_pound(self) -> CoinRate:
        """Gives the rate outside any one game's answer: that of the games in play, if alike."""
        rates = {game.loads.scales.coins_per_pound for game in self.systems if game.loads}
        return rates.pop() if len(rates) == 1 else COINS_PER_POUND if rates else BORROWED_RATE

    def at_its_coin(self, typed: Measurement) -> Measurement:
        """Reads a weight that was typed in coins at the table's rate."""
        if typed.unit is not COINS or (rate := self.coins_per_pound) == COINS_PER_POUND:
            return typed
        pounds = replace(typed, value=typed.value * COINS_PER_POUND / rate, unit=POUNDS)
        remark = Phrase("Read {} as {}, at {} coins to the pound.", typed.typed, pounds.typed, rate)
        return replace(pounds, remarks=(remark, *typed.remarks))

    @cached_property
    def traits(self) -> Mapping[str, Trait[Any]]:
        traits = {trait.key: trait for trait in (*COMMON_TRAITS, *self.shared_traits)}
        for system in self.installed:
            for trait in system.traits:
                if traits.setdefault(trait.key, trait) is not trait:
                    raise ValueError(f"The key {trait.key} is taken: use {system.key}-{trait.key}")
        return traits

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """Maps each editable trait's key to its label. A taken label gets its game's name."""
        games = {trait.key: game.name for game in self.installed for trait in game.traits}
        taken = {loose_key(key): key for key in self.traits}
        labels = {}
        for key, trait in self.traits.items():
            if trait.editable:
                free = taken.setdefault(loose_key(trait.label), key) == key
                labels[key] = trait.label if free else f"{games[key]} {trait.label}"
        return labels

    @cached_property
    def labels_in_play(self) -> Mapping[str, str]:
        """Keeps those of `labels` that belong to no game, or to one in play."""
        traits = [*COMMON_TRAITS, *(trait for game in self.systems for trait in game.traits)]
        return {trait.key: self.labels[trait.key] for trait in traits if trait.editable}

    @cached_property
    def field_spellings(self) -> Mapping[str, str]:
        """Maps every way to name an editable trait, as a loose key, to its key."""
        return {
            loose_key(spelling): key
            for key, label in self.labels.items()
            for spelling in (label, key, *self.traits[key].also_called)
        }

    @cached_property
    def _plain_names(self) -> Sequence[tuple[str, str]]:
        """Pairs each name of a field of a game in play, without the game, with the field's key."""
        owned = [(game, trait) for game in self.systems for trait in game.traits if trait.editable]
        # Labels lead, since they are what users see.
        names = [(trait.label, game, trait) for game, trait in owned]
        for game, trait in owned:
            names += [(name, game, trait) for name in (trait.key, *trait.also_called)]
        return [(without_game(name, game).lower(), trait.key) for name, game, trait in names]

    @cached_property
    def toggles(self) -> Mapping[str, Ruling]:
        return {rule.key: rule for game in self.installed for rule in game.rulings if rule.choices}

    @cached_property
    def toggles_in_play(self) -> Mapping[str, Ruling]:
        return {rule.key: rule for game in self.systems for rule in game.rulings if rule.choices}

    @cached_property
    def rollers(self) -> Mapping[str, Roller]:
        installed = (roller for game in self.installed for roller in game.rollers)
        return {roller.kind: roller for roller in (*installed, *self.shared_rollers)}

    @cached_property
    def catalogues(self) -> Mapping[str, Catalogue]:
        """Maps kinds to catalogues in the order of a look-up: in play, off, then users' own."""
        installed = (catalogue for game in self.installed for catalogue in game.catalogues)
        in_order = _built_in_first([*self.catalogues_in_play, *installed])
        return {catalogue.kind: catalogue for catalogue in in_order}

    @cached_property
    def own_catalogues(self) -> Mapping[str, Catalogue]:
        """Keeps those of `catalogues` whose names users chose."""
        return {kind: own for kind, own in self.catalogues.items() if own.find_in_full}

    @cached_property
    def catalogues_in_play(self) -> Sequence[Catalogue]:
        played = (catalogue for system in self.systems for catalogue in system.catalogues)
        return _built_in_first([*played, *self.shared])

    @cached_property
    def thresholds(self) -> Thresholds:
        return {
            name: sorted({at for game in self.installed for at in game.thresholds.get(name, ())})
            for name in DIMENSIONS
        }

    def find_creature(self, text: str) -> tuple[Creature, str | None] | None:
        """Finds a typed body, or an exact name with its catalogue's kind. `look_up` reads more."""
        if looks_like_measurements(text):
            typed = {key: self.at_its_coin(size) for key, size in parse_measurements(text).items()}
            return Creature(None, Body.measuring(typed).checked()), None
        for kind, catalogue in self.catalogues.items():
            if creature := catalogue.find(text):
                return creature, kind
        return None

    def find_suggested(self, text: str) -> tuple[Creature, str] | None:
        """Finds a creature and its catalogue's kind by a label such as "Golem · bestiary"."""
        name, _, kind = text.rpartition(" · ")
        creature = self.catalogues[kind].find(name) if kind in self.catalogues else None
        return (creature, kind) if creature else None

    def fields_called(self, text: str) -> list[str]:
        """Lists the keys that a word such as "armour" may mean. Those of games in play lead."""
        word = loose_key(text)
        keys = [self.field_spellings[word]] if word in self.field_spellings else []
        keys += [key for name, key in self._plain_names if loose_key(name) == word]
        return sorted(dict.fromkeys(keys), key=lambda key: key not in self.labels_in_play)

    def find_field(self, text: str, others: Sequence[str] = ()) -> str:
        """Finds the key of an editable trait, or one of the caller's `others`."""
        if keys := [key for key in others if key == loose_key(text)] or self.fields_called(text):
            return keys[0]
        names = {key: key for key in (*self.labels_in_play, *others)}
        names |= {key: name for name, key in reversed(self._plain_names)}
        spellings = {**self.field_spellings, **{other: other for other in others}}
        offered = {word: names[key] for word, key in spellings.items() if key in names}
        if near := closest(text, offered | {loose_key(name): name for name in names.values()}):
            meant = Corrections(text, near)
            raise Refusal("There is no field {}. Did you mean {}?", quoted(text), meant)
        raise Refusal("There is no field {}. Pick a suggestion, such as `height`.", quoted(text))

    def find_system(self, text: str) -> System:
        key = loose_key(text)
        for system in self.installed:
            if key in (system.key, loose_key(system.name)):
                return system
        meant = [game for game in self.installed if key in by_loose_key(game.also_called)]
        if len(meant) == 1:
            return meant[0]
        if meant:
            names = Corrections(text, (game.name for game in meant))
            raise Refusal("{} could be more than one game. Use {}.", quoted(text), names)
        keys = which_of(text, (system.key for system in self.systems))
        raise Refusal("{} is not a game that Stature plays. {}", quoted(text), keys)

    def find_systems(self, text: str) -> Sequence[System]:
        """Reads "all", or a list of games."""
        if loose_key(text) == "all":
            return self.installed
        # So that the spaces in a name do not split it.
        names = (name for game in self.installed for name in (game.name, *game.also_called))
        for name in sorted(names, key=len, reverse=True):
            if _BETWEEN_GAMES.search(name):
                whole = rf"(?<![\w&]){re.escape(name)}(?!\w)"
                text = re.sub(whole, loose_key(name), text, flags=re.IGNORECASE)
        words = [word for word in _BETWEEN_GAMES.split(text) if word.lower() not in _NO_GAME]
        return [self.find_system(word) for word in words or [text]]

    def find_toggle(self, text: str) -> Ruling:
        for key, toggle in self.toggles.items():
            if loose_key(text) == loose_key(key):
                return toggle
        if not self.toggles_in_play:
            raise Refusal("There is no toggle {}: the games in play have none.", quoted(text))
        choices = which_of(text, self.toggles_in_play)
        raise Refusal("There is no toggle {}. {}", quoted(text), choices)


def without_game(name: str, game: System) -> str:
    """Shortens a trait's label or key where its game goes without saying."""
    return re.sub(rf"(?i)^(?:{re.escape(game.name)}|{re.escape(game.key)})[ -]", "", name)


def _built_in_first(catalogues: Sequence[Catalogue]) -> list[Catalogue]:
    return sorted(catalogues, key=lambda catalogue: catalogue.find_in_full is not None)


@lru_cache(maxsize=512)  # tables with the same settings share one, and what it has worked out
def _for_table(
    base: Ruleset, own: tuple[System, ...], off: tuple[str, ...], rulings: tuple[Any, ...]
) -> Ruleset:
    return replace(base, installed=(*own, *base.installed), off=off, rulings=dict(rulings))
