import json

import pytest

from bot.console.output import JsonOutput
from bot.console.shell import Shell
from rules import limits
from tests.bot.features.campaigns.conftest import LOBBY, MARSH, PEAKS, at, does
from tests.queries import queries_for

pytestmark = pytest.mark.usefixtures("marsh")


async def test_each_table_has_its_own_characters_and_threads_follow_their_channel(player):
    await does(player, "/character new name:Ilse height:170cm")
    await does(at(player, MARSH), "/character new name:Bram height:120cm")
    for here, own, foreign in (
        (at(player, LOBBY), "Ilse", "Bram"),
        (at(player, LOBBY, thread_id=77), "Ilse", "Bram"),
        (at(player, MARSH), "Bram", "Ilse"),
        (at(player, MARSH, thread_id=78), "Bram", "Ilse"),
    ):
        for line in ("/size", "/party", "/character list", f"/compare first:{own}, wolf"):
            reply = await does(here, line)
            assert own in reply and foreign not in reply
        offered = str(await here.completes("/character show name:"))
        assert own in offered and foreign not in offered
        exported = (await does(here, "/character export")).files[0].data
        assert own.encode() in exported and foreign.encode() not in exported
        assert (await here.types(f"/character show name:{foreign}")).refused_with(
            "No saved character is called"
        )


async def test_undo_stays_at_its_table(player):
    await does(at(player, MARSH), "/character new name:Bram height:120cm")
    await does(player, "/character new name:Ilse height:170cm")
    assert "Bram" in await does(at(player, MARSH), "/character undo")
    await does(player, "/character show name:Ilse")


async def test_settings_start_as_the_servers_and_then_go_their_own_way(gm):
    await does(gm, "/config units display:imperial", "/config systems play:ars")
    peaks = at(gm, PEAKS)
    shown = await does(peaks, "/campaign new name:Peaks", "/config show")
    assert "Settings of Peaks" in shown and "imperial" in shown and "Basis" not in shown
    assert "for Peaks" in await does(peaks, "/config systems play:basis")
    await does(peaks, "/basis attack target:1m attacker:2m")
    assert (await gm.types("/basis attack target:1m attacker:2m")).refused_with(
        "does not play Basis"
    )
    await does(gm, "/config reset")
    assert "imperial" in await does(peaks, "/config show")


async def test_the_gm_role_is_the_whole_servers(gm, join):
    holder = join("Holder", roles=[5])
    assert "whole server" in await does(at(gm, MARSH), "/config gm-role role:5")
    await does(at(gm, MARSH), "/config reset")
    await does(at(holder, PEAKS), "/config show", "/campaign new name:Peaks")
    await does(at(holder, MARSH), "/config show")
    await does(gm, "/config gm-role")
    for channel in (LOBBY, MARSH, PEAKS):
        assert (await at(holder, channel).types("/config show")).refused_with("Only a GM may see")


async def test_seeds_are_the_whole_servers(player):
    await does(at(player, MARSH), "/roll odnd", "/seed save name:Lucky")
    await does(player, "/seed roll name:Lucky")
    assert "Lucky" in str(await at(player, MARSH).completes("/seed roll name:"))


async def test_a_campaigns_gm_has_no_power_outside_it(gm, player, other):
    await does(at(gm, PEAKS), "/campaign new name:Peaks")
    for channel in (MARSH, PEAKS, LOBBY):
        await does(at(player, channel), "/character new name:Spy height:1m hidden:true")
        for line, cause in (
            ("/character edit name:Spy field:age value:9", "No saved character"),
            ("/config units display:both", "Only a GM"),
        ):
            reply = await at(other, channel).types(line)
            assert not reply.refused if channel == MARSH else reply.refused_with(cause)
    for line in (
        "/campaign new name:Mine",
        "/campaign link name:Peaks",
        "/campaign unlink",
        "/campaign gm",
        "/campaign delete name:Marsh",
        "/config gm-role role:5",
        "/character move name:Spy",
        "/character move name:Spy campaign:Peaks",
    ):
        reply = await at(other, MARSH).types(line)
        assert reply.refused_with("Manage Server" if "move" not in line else "You are no GM"), line
    await does(at(gm, MARSH), "/campaign gm")
    assert (await at(other, MARSH).types("/character show name:Spy")).refused_with(
        "No saved character is called"
    )


async def test_a_button_does_not_act_once_its_channel_is_at_another_table(gm):
    await does(at(gm, MARSH), "/character new name:Bram height:120cm")
    here = at(gm, LOBBY)
    await does(here, "/character new name:Bram height:170cm")
    edited = await does(here, "/gear add item:Axe weight:1kg")
    misspelt = await here.types("/character delete name:Bramm")
    await does(here, "/campaign link name:Marsh")
    for label, reply in (("Undo", edited), ("Bram", misspelt)):
        pressed = await here.presses(label, on=reply)
        assert pressed.refused and "now at Marsh" in pressed
    await does(here, "/character show name:Bram")
    await here.types("/size who:Bramm")
    assert "120 cm" in await here.presses("Bram")
    await does(here, "/campaign unlink")
    assert not (await here.presses("Undo", on=edited)).refused


async def test_a_deleted_campaign_comes_back_with_the_channels_that_are_free(gm, player):
    await does(at(player, MARSH), "/character new name:Bram height:120cm")
    await does(at(gm, PEAKS), "/campaign link name:marsh")
    await does(gm, "/campaign delete name:Marsh")
    deleted = await gm.presses("Delete")
    assert (await at(player, MARSH).types("/size")).refused_with("no active character")
    assert "Marsh" not in await does(player, "/campaign list")
    await does(at(gm, PEAKS), "/campaign new name:Peaks")
    assert not (await gm.presses("Undo", on=deleted)).refused
    assert "Bram" in await does(at(player, MARSH), "/size")
    assert (await at(player, PEAKS).types("/size")).refused_with("no active character")
    assert (await gm.presses("Undo", on=deleted)).refused_with("back already")


async def test_a_name_is_free_once_its_campaign_is_deleted(gm, player):
    await does(at(player, MARSH), "/character new name:Bram height:120cm")
    assert "already" in await at(gm, PEAKS).types("/campaign new name:MARSH")
    await does(gm, "/campaign delete name:Marsh")
    await gm.presses("Delete")
    await does(at(gm, PEAKS), "/campaign new name:Marsh")
    assert (await at(player, PEAKS).types("/size")).refused_with("no active character")
    assert "is back" in await does(at(gm, LOBBY), "/campaign link name:Marsh 2")
    assert "Bram" in await does(at(player, LOBBY), "/size")


async def test_fifty_campaigns_are_the_most(gm):
    await does(gm, *(f"/campaign new name:{'Long ' * 15}{n}" for n in range(49)), "/campaign list")
    assert "limit is 50" in await gm.types("/campaign new name:One more")
    await does(gm, "/campaign delete name:Marsh", "/campaign new name:One more")
    assert "limit is 50" in await gm.types("/campaign link name:Marsh")


async def test_the_limit_for_an_owner_spans_the_server(gm, player, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_PER_OWNER", 2)
    await does(at(player, MARSH), "/character new name:Bram height:1m")
    await does(player, "/character new name:Ilse height:1m")
    assert "limit of 2" in await player.types("/character new name:Third height:1m")
    await does(gm, "/campaign delete name:Marsh")
    await gm.presses("Delete")
    await does(player, "/character new name:Third height:1m")
    assert "Player would pass the limit of 2" in await gm.types("/campaign link name:Marsh")


async def test_a_campaigns_gm_is_shown_by_name(gm, marsh, player, other):
    assert "Other runs it" in marsh
    assert "GM Other" in await does(player, "/campaign list")
    assert "Player runs it" in await does(at(gm, MARSH), f"/campaign gm member:@{player.user_id}")
    assert "GM Player" in await does(other, "/campaign list")


async def test_there_are_none_in_a_direct_message(join):
    alone = join("Alone", server_id=None)
    for line in ("/campaign new name:Solo", "/campaign list"):
        assert "for servers" in await alone.types(line)


async def test_privacy_takes_campaigns_in(gm, other):
    here = at(other, MARSH)
    await does(here, "/character new name:Bram height:120cm")
    stored = json.loads((await does(other, "/privacy export")).files[0].data)
    assert [one["name"] for one in stored["campaigns"] + stored["characters"]] == ["Marsh", "Bram"]
    await does(other, "/privacy forget")
    await other.presses("Erase everything")
    assert (await at(gm, MARSH).types("/character show name:Bram")).refused_with(
        "No saved character is called"
    )
    assert (await here.types("/config show")).refused_with("Only a GM may see")


async def test_a_command_makes_no_more_queries_in_a_campaign(player, store):
    counts = []
    for here in (at(player, LOBBY), at(player, MARSH)):
        await does(here, "/character new name:Bram height:120cm")
        counts.append([])
        for line in ("/size", "/party", "/gear add item:Axe weight:1kg", "/compare first:party"):
            counts[-1].append(await queries_for(here, store, line))
    assert counts[0] == counts[1] and all(counts[0])


async def test_the_console_changes_channel(discord, player, capsys):
    shell = Shell(discord, at(player, LOBBY), JsonOutput(None))
    for line in (f"in {MARSH}", f"as {player.user_id}", "/campaign list"):
        await shell.run(line)
    assert "This channel is at Marsh" in capsys.readouterr().out and not shell.failed
    await shell.run("in lobby")
    assert shell.failed and "in 2" in capsys.readouterr().err
