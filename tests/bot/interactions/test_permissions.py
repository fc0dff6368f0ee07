"""Every command and button, against a character's owner, another player, a GM and a stranger.

A new command or button fails here until it has a row.
"""

import pytest
from PIL import Image
from sqlalchemy import select

from bot.features.help.cog import commands_of
from bot.store.models import characters, spaces

ROLES = ("player", "other", "gm", "stranger")
EVERYONE = set(ROLES)
SERVER = {"player", "other", "gm"}
CONTROL = {"player", "gm"}
OWNER = {"player"}
# The stranger is a GM too, and changes only their own server.
GMS = {"gm", "stranger"}

VISIBLE, HIDDEN, MISSING = "Rutger", "Zanzibar", "Quixotic"

# The options to type, and who succeeds when {who} is the owner's visible character.
COMMANDS = {
    "size": ("who:{who}", SERVER),
    "compare": ("first:{who} second:Onix", SERVER),
    "obstacle": ("what:door who:{who}", SERVER),
    "convert": ("value:2m", EVERYONE),
    "units": ("display:both", EVERYONE),
    "roll odnd": ("", EVERYONE),
    "roll body": ("kind:dragonborn", EVERYONE),
    "roll trainer": ("", EVERYONE),
    "roll pokemon": ("species:Onix", EVERYONE),
    "seed save": ("name:Another", OWNER),
    "seed roll": ("name:Kept", OWNER),
    "seed list": ("", EVERYONE),
    "seed delete": ("name:Kept", OWNER),
    "basis attack": ("target:{who} attacker:1m", SERVER),
    "basis weapon": ("who:1m made_for:{who}", SERVER),
    "basis gear": ("weight:1kg who:{who}", SERVER),
    "ars shot": ("target:{who} part:head", SERVER),
    "ars hit": ("target:{who} damage:5", CONTROL),
    "ars heal": ("who:{who}", CONTROL),
    "ars skill add": ("skill:Ride who:{who}", CONTROL),
    "ars skill pick": ("skill:Swim specialty:lakes who:{who}", CONTROL),
    "ars skill award": ("experience:5 who:{who}", CONTROL),
    "ars skill spend": ("skill:Swim who:{who}", CONTROL),
    "ars skill remove": ("skill:Swim who:{who}", CONTROL),
    "ars skill show": ("who:{who}", SERVER),
    "ptr matchup": ("target:{who} attacker:Onix", SERVER),
    "ptr move": ("move:Low Kick target:{who} attacker:Onix", SERVER),
    "ptr hp": ("level:5 who:{who} base_hp:50", SERVER),
    "ptr evolve": ("who:{who}", CONTROL),
    "carry": ("load:{who} who:mule", SERVER),
    "5e matchup": ("target:{who} attacker:ogre", SERVER),
    "odnd looks": ("who:{who}", SERVER),
    "character new": ("name:Copy from:{who}", SERVER),
    "character show": ("name:{who}", SERVER),
    "character list": ("", EVERYONE),
    "character use": ("name:{who}", OWNER),
    "character edit": ("name:{who} field:eyes value:Red", CONTROL),
    "character resize": ("name:{who} scale:x2", CONTROL),
    "character rename": ("name:{who} to:Renamed", CONTROL),
    "character picture": ("name:{who} file:{file}.png", CONTROL),
    "character give": ("name:{who} to:@9", CONTROL),
    "character delete": ("group:{who}s", CONTROL),
    "character undo": ("name:{who}", CONTROL),
    "character history": ("name:{who}", SERVER),
    "character import": ("file:{file}", EVERYONE),
    "character export": ("everyone:true", SERVER),
    "gear add": ("item:Axe weight:1kg who:{who}", CONTROL),
    "gear equip": ("item:Rope equipped:false who:{who}", CONTROL),
    "gear remove": ("item:Rope who:{who}", CONTROL),
    "gear give": ("item:Rope who:{who} to:Mule 1", CONTROL),
    "gear move": ("item:Rope to:the inn who:{who}", CONTROL),
    "gear list": ("who:{who}", SERVER),
    "party": ("group:{who}s", SERVER),
    "loot": ("treasure:60gp group:{who}s", SERVER),
    "rules": ("topic:carrying capacity", EVERYONE),
    "config show": ("", GMS),
    "config units": ("display:both", GMS),
    "config gm-role": ("role:5", GMS),
    "config ruling": ("name:odnd-skin-3 value:pale", GMS),
    "config systems": ("play:basis", GMS),
    "config reset": ("", GMS),
    "campaign new": ("name:Peaks", GMS),
    "campaign link": ("name:Marsh", {"gm"}),
    "campaign unlink": ("", {"gm"}),
    "campaign gm": ("member:@9", {"gm"}),
    "campaign list": ("", EVERYONE),
    "campaign delete": ("name:Marsh", {"gm"}),
    "character move": ("name:{who} campaign:Marsh", CONTROL),
    "homebrew add": ("name:Skerry file:{file}.csv", GMS),
    "homebrew list": ("", EVERYONE),
    "homebrew show": ("name:Skerry", SERVER),
    "homebrew remove": ("name:Skerry", {"gm"}),
    "privacy export": ("", EVERYONE),
    "privacy forget": ("", EVERYONE),
    "help": ("", EVERYONE),
    "encounter new": ("foes:2 wolves", GMS),
    "encounter add": ("foes:ogre", {"gm"}),
    "encounter remove": ("foes:Wolf 1", {"gm"}),
    "encounter reveal": ("", {"gm"}),
    "encounter show": ("", SERVER),
    "encounter end": ("", {"gm"}),
    "bestiary": ("search:giant", EVERYONE),
}
# What the owner first does to both characters, where a command needs more.
SET_UP = {
    "gear give": ["/character new from:mule count:2"],
    "ptr evolve": ["/character edit name:{who} field:species value:Pichu"],
}
BOARD = ["as gm", "/encounter new foes:26 wolves", "press Hit", "fill Wolf 1|5"]
NEW, UNLINK = "/campaign new name:Marsh", "/campaign unlink"
HOMEBREW = "/homebrew add name:Skerry file:{file}.csv"
# What a GM first does.
GM_SET_UP = {
    f"encounter {name}": ["/encounter new foes:2 wolves", "/encounter add foes:rat hidden:True"]
    for name in ("add", "remove", "reveal", "show", "end")
} | {
    "homebrew show": [HOMEBREW, "press Add"],
    "homebrew remove": [HOMEBREW, "press Add"],
    "campaign link": [NEW, UNLINK],
    "campaign unlink": [NEW],
    "campaign gm": [NEW],
    "campaign delete": [NEW],
    "character move": [NEW, UNLINK],
}
MENUS = {"Show character"}

_GEAR_OFFERED = [
    "as other",
    "/character new name:Mule from:mule",
    "as player",
    "/gear give item:Rope who:Rutger to:Mule",
]
_DELETING = [
    "as gm",
    NEW,
    "as player",
    "/character new name:Bo",
    "as gm",
    "/campaign delete name:Marsh",
]
_PACKED = ["/gear add item:backpack who:Rutger", "/gear move item:Rope to:backpack who:Rutger"]
_UNKNOWN = ["/gear add item:zzyx, longswrod who:Rutger"]
_WHOLE = ["/gear add item:Explorer's pack weight:59lb who:Rutger", "/gear list who:Rutger"]
_SHARED = ["/character edit name:Rutger field:shared value:yes"]
_STOCKED = [*_SHARED, "/character delete name:Rutger"]
IMPORT = "/character import file:{file}"
PICTURE = "/character picture name:Rutger file:{file}.png"
TEN_EDITS = [f"/character edit name:Rutger field:age value:{age}" for age in range(10)]
# What the owner does to get the control, how it is used, and who succeeds.
PRESSES = {
    "why": (["/size who:Rutger"], "press Why?", SERVER),
    "page": (["/rules topic:Ars Magica: Size units:both"], "press Next", SERVER),
    "list": (
        ["/character new from:wolf count:20", "/character list search:wolf"],
        "press Next",
        SERVER,
    ),
    "history": ([*TEN_EDITS, "/character history name:Rutger"], "press Next", SERVER),
    "more": (["/compare first:Rutger second:2m"], "press More", SERVER),
    "edit": (["/character show name:Rutger"], "press Edit", CONTROL),
    "edit-form": (["/character show name:Rutger", "press Edit"], "press Edit Body", OWNER),
    "edit-fields": (
        ["/character show name:Rutger", "press Edit", "press Edit Body"],
        "fill 2m",
        OWNER,
    ),
    "shot-hit": (["/ars shot target:Rutger part:head"], "press Hit", CONTROL),
    "shot-damage": (["/ars shot target:Rutger part:head", "press Hit"], "fill 5", CONTROL),
    "picture-use": ([PICTURE], "press Use", OWNER),
    "picture-remove": (
        [PICTURE, "press Use", "/character picture name:Rutger"],
        "press Remove",
        CONTROL,
    ),
    "card": (["/character show name:Rutger"], "press Card", SERVER),
    "5e-footprint": (["/5e matchup target:Rutger attacker:ogre"], "press Footprint", SERVER),
    "footprint": (["/ptr matchup target:Rutger attacker:Onix"], "press Footprint", SERVER),
    "save-all": (["/roll odnd count:2"], "press Save all", OWNER),
    "topic": (["/rules topic:looks"], "choose OD&D: Looks: Eyes", OWNER),
    "save": (["/roll odnd"], "press Save as character", OWNER),
    "save-as": (["/roll odnd", "press Save as character"], "fill Saved", OWNER),
    "reroll-trait": (["/roll odnd"], "choose Eyes", OWNER),
    "keep-looks": (["/odnd looks who:Rutger"], "press Save to Rutger", OWNER),
    "undo": (["/gear add item:Axe weight:1kg who:Rutger"], "press Undo", CONTROL),
    "share-out": (["/loot treasure:60gp group:Rutgers"], "press Share out", CONTROL),
    "offer": (["/size who:Rutger"], "press Class 10", CONTROL),
    "accept": (["/character give name:Rutger to:@{other}"], "press Accept", {"other"}),
    "decline": (["/character give name:Rutger to:@{other}"], "press Decline", {"player", "other"}),
    "made-to-size": (
        ["/character new name:Pip height:90cm", "/gear add item:sword who:Pip"],
        "press Made to size",
        CONTROL,
    ),
    "drop-pack": (_PACKED, "press Drop pack", CONTROL),
    "pick-up": ([*_PACKED, "press Drop pack"], "press Pick up", CONTROL),
    "unpack": (_WHOLE, "press Unpack", CONTROL),
    "ask-weights": (_UNKNOWN, "press Give weights", OWNER),
    "add-weighed": ([*_UNKNOWN, "press Give weights"], "fill 1lb|2lb", OWNER),
    "add-anyway": (_UNKNOWN, "press Add anyway", OWNER),
    "add-meant": (_UNKNOWN, "press Longsword", OWNER),
    "delete-anyway": (_STOCKED, "press Delete anyway", OWNER),
    "hand-over": (_STOCKED, "press Hand over Rutger", OWNER),
    "take-over": ([*_STOCKED, "press Hand over Rutger"], "press Accept", {"other", "gm"}),
    "make-change": (
        [
            "/character new name:Pal weight:70kg strength:10 group:Rutgers",
            "/loot treasure:1pp group:Rutgers",
        ],
        "press Make change",
        SERVER,
    ),
    "take-gear": (_GEAR_OFFERED, "press Accept", {"other", "gm"}),
    "leave-gear": (_GEAR_OFFERED, "press Decline", SERVER),
    "help": (["/help"], "press Fight", OWNER),
    "help-command": (["/help", "press Fight"], "choose /party", OWNER),
    "help-games": (["as gm", "/help"], "choose Basis", {"gm"}),
    "help-units": (["as gm", "/help"], "choose Both", {"gm"}),
    "systems": (["as gm", "/config systems"], "choose Basis", {"gm"}),
    "import-units": ([IMPORT, "choose ft", "choose import-units"], "choose inches", OWNER),
    "import-length": ([IMPORT], "choose in", OWNER),
    "import-weight": ([IMPORT, "choose import-weight"], "choose lb", OWNER),
    "import": ([IMPORT], "press Update", OWNER),
    "import-change": ([IMPORT], "choose import-headings", OWNER),
    "import-headings": ([IMPORT, "choose import-headings"], "choose No headings", OWNER),
    "import-meaning": ([IMPORT, "choose weight"], "choose Leave it out", OWNER),
    "import-names": ([IMPORT], "choose Names in Who", OWNER),
    "import-source": ([IMPORT], "choose From extras", OWNER),
    "import-files": (["/character import"], "fill {file}", OWNER),
    "import-whose": (["as gm", IMPORT + ".party.csv"], "press Offer to players", {"gm"}),
    "import-player": (
        ["as gm", IMPORT + ".party.csv", "press Offer to players"],
        "choose @9",
        {"gm"},
    ),
    "import-cancel": ([IMPORT], "press Cancel", OWNER),
    "forget": (["/privacy forget"], "press Erase everything", OWNER),
    "run": (["/size who:Rutgre"], "press Rutger", OWNER),
    "see-it": (["/size who:Rutger"], "press See it", SERVER),
    "bestiary": (["/bestiary"], "press Next", SERVER),
    "bestiary-pick": (["/bestiary search:ogre"], "choose Ogre", SERVER),
    "board-see": (BOARD, "press See it", SERVER),
    "board-page": (BOARD, "press Foe 26", SERVER),
    "board-end": (BOARD, "press End", {"gm"}),
    "board-undo": ([*BOARD, "press End"], "press Undo", {"gm"}),
    "board-hit": (BOARD, "press Hit", {"gm"}),
    "board-damage": ([*BOARD, "press Hit"], "fill Wolf 2|5", {"gm"}),
    "board-heal": (BOARD, "press Heal", {"gm"}),
    "board-mend": ([*BOARD, "press Heal"], "fill Wolf 1", {"gm"}),
    "bring": (["as gm", NEW], "press Bring everyone's", {"gm"}),
    "campaign-back": (["as gm", NEW, "/campaign delete name:Marsh"], "press Undo", {"gm"}),
    "campaign-delete": (_DELETING, "press Delete", {"gm"}),
    "cancel deleted": (_DELETING, "press Cancel", {"gm"}),
    "link-parent": (["in a thread", "as gm", NEW], "press Link the whole channel", {"gm"}),
    "unlink-parent": (
        ["as gm", NEW, "in a thread", UNLINK],
        "press Unlink the whole channel",
        {"gm"},
    ),
    "move-back": (
        ["as gm", NEW, UNLINK, "as player", "/character move name:Rutger campaign:Marsh"],
        "press Undo",
        OWNER,
    ),
    "homebrew-add": (["as gm", HOMEBREW], "press Add", {"gm"}),
    "cancel added": (["as gm", HOMEBREW], "press Cancel", {"gm"}),
    "homebrew-undo": (
        ["as gm", HOMEBREW, "press Add", "/homebrew remove name:Skerry"],
        "press Undo",
        {"gm"},
    ),
    "cancel erased": (["/privacy forget"], "press Cancel", OWNER),
}


@pytest.fixture
async def table(player, other, gm, stranger):
    """The owner has a visible character and a hidden, active one, alike in all else."""
    for name in (HIDDEN, VISIBLE):
        for line in (
            f"/character new name:{name} height:175cm weight:80kg strength:12 "
            f"group:{name}s hidden:{name == HIDDEN}",
            f"/gear add item:Rope weight:1kg who:{name}",
            f"/ars skill add skill:Swim score:1 who:{name}",
            f"/ars skill award experience:9 who:{name}",
            f"/ars hit target:{name} damage:5",
        ):
            assert not (await player.types(line)).refused
    await player.types("/roll trainer")
    await player.types("/seed save name:Kept")
    return {"player": player, "other": other, "gm": gm, "stranger": stranger}


@pytest.fixture
def snapshot(store, player):
    """The owner's characters, and the server's settings."""

    async def snapshot():
        theirs = (
            select(characters)
            .where(characters.c.owner_id == player.user_id)
            .order_by(characters.c.id)
        )
        settings = select(spaces).where(spaces.c.id == player.server_id)
        return [list(map(tuple, await store.database.read(one))) for one in (theirs, settings)]

    return snapshot


@pytest.fixture
def roster(tmp_path):
    file = tmp_path / "roster.json"
    (tmp_path / "roster.json.csv").write_text("Size,Up to\nWee,2 ft\n", encoding="utf-8")
    (tmp_path / "roster.json.party.csv").write_text("Name\nAda\nBo\n", encoding="utf-8")
    Image.linear_gradient("L").save(tmp_path / "roster.json.png")
    cast = '[["Who", "height", "weight"], ["Rutger", 1.7, 70]]'
    file.write_text(f'{{"cast": {cast}, "extras": ["Bo"]}}', encoding="utf-8")
    return file


def everything_in(reply):
    return str(reply.messages) + "".join(file.data.decode("latin-1") for file in reply.files)


async def test_every_command_and_button_has_a_row(discord):
    assert set(commands_of(discord.bot.tree)) == set(COMMANDS)
    assert {command["name"] for command in discord.commands if command["type"] != 1} == MENUS
    assert set(discord.bot.actions) == {row.split()[0] for row in PRESSES}


def in_turns(rows):
    """Pairs each row's name with the roles that try it in turn, at one table.

    Setting a table is most of a test's time. A refusal changes nothing, so the refused roles go
    first at the table of an allowed one, and show that they have not spoilt it.
    """
    for name, (*_, allowed) in rows.items():
        first, *others = [role for role in ROLES if role in allowed]
        refused = [role for role in ROLES if role not in allowed]
        for roles in ([*refused, first], *([role] for role in others)):
            yield pytest.param(name, roles, id="-".join([name, *roles]))


@pytest.mark.parametrize(("name", "roles"), list(in_turns(COMMANDS)))
async def test_command(table, snapshot, roster, name, roles):
    for line in (one.format(who=who) for who in (HIDDEN, VISIBLE) for one in SET_UP.get(name, ())):
        assert not (await table["player"].types(line)).refused
    for line in GM_SET_UP.get(name, ()):
        step = line.format(file=roster)
        done = table["gm"].types(step) if step.startswith("/") else act(table["gm"], step, None)
        assert not (await done).refused
    for role in roles:
        await check_command(table[role], role, name, snapshot, roster)


async def check_command(caller, role, name, snapshot, roster):
    options, allowed = COMMANDS[name]
    before = await snapshot()

    async def ask(who):
        return await caller.types(f"/{name} {options.format(who=who, file=roster)}")

    if "{who}" in options and role not in CONTROL:
        hidden, missing = await ask(HIDDEN), await ask(MISSING)
        assert hidden.refused and hidden.text == missing.text.replace(MISSING, HIDDEN)
        assert HIDDEN not in await ask(HIDDEN[:-1] + "x")

    reply = await ask(VISIBLE)
    assert reply.refused != (role in allowed), reply
    assert reply.private or not reply.refused
    if role not in CONTROL or not reply.private:
        assert HIDDEN not in everything_in(reply)
    if role == "stranger" and "{" not in options:
        assert VISIBLE not in everything_in(reply).replace("name:Rutger", "")
    if reply.refused or role not in CONTROL:
        assert await snapshot() == before

    if "{who}" in options and role in CONTROL:
        assert (await ask(HIDDEN)).private


@pytest.mark.parametrize("role", ["other", "stranger"])
async def test_no_suggestion_tells_of_a_hidden_character(discord, table, role):
    for name, command in commands_of(discord.bot.tree).items():
        for option in (one for one in command.parameters if one.autocomplete):
            for text in ("", "zan", HIDDEN, "@"):
                offered = str(await table[role].completes(f"/{name} {option.display_name}:{text}"))
                assert HIDDEN not in offered, (name, option.name)
                assert role == "other" or VISIBLE not in offered, (name, option.name)
    for line in ("/gear remove who:Zanzibar item:", "/ars skill remove who:Zanzibar skill:"):
        assert await table[role].completes(line) == []


@pytest.mark.parametrize("role", ROLES)
async def test_a_hidden_active_character_looks_like_none(table, join, role):
    caller, owner_id, nobody_id = table[role], table["player"].user_id, join("Nobody").user_id
    for ask in (caller.right_clicks, lambda user_id: caller.types(f"/size who:<@{user_id}>")):
        reply = await ask(owner_id)
        assert reply.private
        assert HIDDEN in reply if role in CONTROL else reply.text == (await ask(nobody_id)).text
    counts = {"player": "2", "gm": "2", "other": "1", "stranger": "0"}
    assert (await caller.types("/character list"))["Characters"] == counts[role]


async def act(actor, step, on):
    verb, _, text = step.partition(" ")
    return await {"press": actor.presses, "choose": actor.chooses, "fill": actor.fills}[verb](
        *text.split("|"), on=on
    )


@pytest.mark.parametrize(("action", "roles"), list(in_turns(PRESSES)))
async def test_press(table, snapshot, roster, action, roles):
    steps, final, allowed = PRESSES[action]
    actor, shown = table["player"], None
    for step in steps:
        if step.startswith("as "):
            actor = table[step[3:]]
        elif step == "in a thread":
            for user in table.values():
                user.thread_id = 77
        elif step.startswith("/"):
            shown = await actor.types(step.format(other=table["other"].user_id, file=roster))
        else:
            shown = await act(actor, step, shown)
    for role in roles:
        before = await snapshot()
        reply = await act(table[role], final.format(file=roster), shown)
        assert reply.exchange.interaction["data"]["custom_id"].split(":")[1] == action.split()[0]
        assert reply.refused != (role in allowed), reply
        assert reply.private or not reply.refused
        if role not in CONTROL or not reply.private:
            assert HIDDEN not in everything_in(reply)
        if reply.refused:
            assert await snapshot() == before


@pytest.mark.parametrize("role", ROLES)
async def test_an_old_reply_closes_when_its_character_is_hidden(table, role):
    player = table["player"]
    old = await player.types("/gear add item:Axe weight:1kg who:Rutger")
    assert (await player.types("/character edit name:Rutger field:hidden value:yes")).private
    for button in ("Why?", "Undo"):
        reply = await table[role].presses(button, on=old)
        assert reply.private and (VISIBLE in reply) == (role in CONTROL)


async def test_a_copy_of_a_hidden_character_is_hidden(table):
    await table["gm"].types(f"/character new name:Twin from:{HIDDEN}")
    assert (await table["other"].types("/character show name:Twin")).refused_with(
        "No saved character is called"
    )
