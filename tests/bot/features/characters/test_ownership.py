import pytest

from bot.store.characters.history import oldest_kept


@pytest.fixture(autouse=True)
async def rutger(player):
    await player.types("/character new name:Rutger height:185cm group:heroes")


async def owner(caller, name="Rutger"):
    sheet = await caller.types(f"/character show name:{name}")
    return sheet[name] if f"{name}: " in sheet else "their own"


def give(to):
    return f"/character give name:Rutger to:@{to.user_id}"


async def test_renaming_may_change_only_the_case_and_can_be_undone(player):
    await player.types("/character new name:Éowyn")
    assert (await player.types("/character rename name:Rutger to:éowyn")).refused_with(
        "already has a character called"
    )
    await player.types("/character rename name:Éowyn to:ÉOWYN")
    assert (await player.types("/character show name:éowyn")).title == "ÉOWYN"
    await player.presses("Undo")
    assert (await player.types("/character show name:éowyn")).title == "Éowyn"


async def test_a_gift_moves_when_it_is_accepted_and_can_be_undone(player, other):
    offer = await player.types(give(other))
    assert await owner(other) == "Player's character"
    await other.presses("Accept", on=offer)
    assert (await other.types("/size")).title.startswith("Rutger")
    assert (await player.types("/size")).refused_with("no active character")
    assert (await player.types("/character undo name:Rutger")).refused_with(
        "only its owner or a GM"
    )
    assert "Received as a gift" in await player.types("/character history name:Rutger")
    await other.types("/character undo")
    assert await owner(player) == "their own"
    assert (await other.presses("Accept", on=offer)).refused_with("That reply is closed")


@pytest.mark.parametrize("closer", ["player", "other"])
async def test_a_closed_offer_cannot_be_accepted(player, other, closer):
    offer = await player.types(give(other))
    await {"player": player, "other": other}[closer].presses("Decline", on=offer)
    assert (await other.presses("Accept", on=offer)).refused_with("That reply is closed")


async def test_an_offer_lapses_when_the_character_changes_hands(player, other, gm):
    first, second = await player.types(give(other)), await player.types(give(gm))
    await gm.presses("Accept", on=second)
    assert "changed hands" in await other.presses("Accept", on=first)


async def test_a_clash_with_a_hidden_name_is_told_only_to_the_receiver(player, other):
    await other.types("/character new name:Rutger hidden:true")
    offer = await player.types(give(other))
    clash = await other.presses("Accept", on=offer)
    assert not offer.refused and clash.refused and clash.private
    await other.types("/character rename name:Rutger to:Shade")
    assert not (await other.presses("Accept", on=offer)).refused


async def test_a_gm_hands_on_a_leavers_character(gm, other):
    await other.presses("Accept", on=await gm.types(give(other)))
    assert await owner(gm) == "Other's character"
    await gm.types(give(gm))
    assert await owner(gm) == "their own"


async def test_a_deleted_character_comes_back_beside_a_new_namesake(player):
    await player.types("/character delete name:Rutger")
    await player.types("/character new name:Rutger height:1m")
    choices = await player.completes("/character undo name:rut")
    [deleted] = [choice for choice in choices if "deleted" in choice.name]
    await player.types(f"/character undo name:{deleted.value}")
    assert (await player.types("/character show name:Rutger 2")).title == "Rutger 2 · 185 cm tall"


async def test_a_group_is_deleted_as_far_as_it_is_the_askers(player, other, gm):
    await other.types("/character new from:wolf count:3 group:Heroes")
    assert (await other.types("/character delete group:heroes")).title == "3 characters"
    assert "belongs to Player" in await other.types("/character delete group:heroes")
    await other.types("/character undo")
    assert (await gm.types("/character delete group:heroes")).title == "4 characters"
    await gm.presses("Undo")
    assert (await gm.types("/character list"))["Characters"] == "4"


@pytest.mark.parametrize("options", ["", "name:Rutger group:heroes"])
async def test_delete_never_guesses(player, options):
    assert (await player.types(f"/character delete {options}")).refused_with(
        "either one character or one group"
    )


@pytest.mark.parametrize(("days", "kept"), [(29, True), (31, False)])
async def test_a_deleted_character_is_kept_for_30_days(player, monkeypatch, days, kept):
    await player.types("/character delete name:Rutger")
    monkeypatch.setattr(
        "bot.store.characters.history.oldest_kept", lambda: oldest_kept() + days * 86_400
    )
    reply = await player.types("/character undo name:Rutger")
    assert not reply.refused if kept else reply.refused_with("30 days, and those have passed")


async def test_right_clicking_a_member_shows_their_character(player, other):
    assert (await other.right_clicks(player.user_id)).title == "Rutger · 185 cm tall"
    assert (await player.right_clicks(other.user_id)).refused_with("no active character")


async def test_the_10001st_character_is_refused_and_nothing_is_stored_in_part(player):
    for _ in range(9):
        await player.types("/character new from:wolf count:1000")
    assert "10,000" in await player.types("/character new from:wolf count:1000")
    assert (await player.types("/character list"))["Characters"] == "9,001"


async def test_direct_messages_and_unadded_servers_are_the_users_own(discord, player, server_id):
    direct = discord.player(player.user_id, server_id=None)
    visiting = discord.player(
        player.user_id, server_id=server_id + 10**6, gm=False, installed=False
    )
    neighbour = discord.player(7, server_id=server_id + 10**6, gm=True, installed=False)
    assert (await direct.types("/character show name:Rutger")).refused_with(
        "No saved character is called"
    )
    await direct.types("/character new name:Pocket height:1m")
    await visiting.types("/config units display:imperial")
    assert (await visiting.types("/size")).title == "Pocket · 3'3\" tall"
    assert (await neighbour.types("/size who:Pocket")).refused_with("No creature is called")
    assert (await player.types("/size who:Pocket")).refused_with("No creature is called")
    assert "185 cm" in (sized := await neighbour.types("/size who:185cm")).title
    assert not (await visiting.presses("Why?", on=sized)).refused
    assert all(command["integration_types"] == [0, 1] for command in discord.commands)


@pytest.mark.parametrize("deferred", [False, True])
async def test_an_offer_pings_the_receiver_alone(discord, player, other, gm, deferred):
    name = f"@everyone <@{gm.user_id}>"
    await player.types(f'/character new name:"Sir {name}"')
    discord.delay_next(1.5 * deferred)
    offer = await player.types(f'/character give name:"Sir {name}" to:@{other.user_id}')
    assert offer.pinged == [f"<@{other.user_id}>"] and not offer.private
    accepted = await other.presses("Accept", on=offer)
    assert accepted["Owner"] == "Other" and accepted.pinged == []
    assert accepted.text.startswith(accepted.title)
