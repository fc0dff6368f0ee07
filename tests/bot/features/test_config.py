import pytest

from bot.console.protocol import Component, components


async def test_units_come_from_the_option_then_the_user_then_the_server(gm, player):
    await player.types("/character new name:Rutger height:185cm weight:80kg")

    async def title(options=""):
        return (await player.types(f"/size {options}")).title

    assert await title() == "Rutger · 185 cm tall · 80 kg"
    await gm.types("/config units display:imperial")
    assert await title() == "Rutger · 6'1\" tall · 176 lb"
    await player.types("/units display:both")
    assert await title() == "Rutger · 185 cm (6'1\") tall · 80 kg (176 lb)"
    assert await title("units:metric") == "Rutger · 185 cm tall · 80 kg"
    await player.types("/units display:server")
    assert await title() == "Rutger · 6'1\" tall · 176 lb"


@pytest.mark.parametrize(
    "line", ["/config show", "/config units display:both", "/config gm-role role:5"]
)
async def test_only_a_gm_configures(player, gm, line):
    reply = await player.types(line)
    assert reply.refused and "Only a GM" in reply
    assert (await gm.types("/config show"))["Units"] == "metric"


async def test_the_gm_role_makes_a_gm_who_cannot_change_the_role(gm, join):
    helper = join("Deputy", roles=[5])
    assert (await helper.types("/config show")).refused_with("Only a GM may see")
    await gm.types("/config gm-role role:5")
    await helper.types("/config units display:both")
    shown = await helper.types("/config show")
    assert shown["Units"] == "both" and "set by Deputy" in shown
    assert "Manage Server" in await helper.types("/config gm-role role:6")
    await gm.types("/config gm-role")
    assert (await helper.types("/config show")).refused_with("Only a GM may see")


async def test_reset_restores_the_defaults_and_says_who_did(gm, join):
    deputy = join("Deputy", roles=[5])
    for line in ("gm-role role:5", "units display:both", "ruling name:odnd-skin-3 value:pale"):
        await gm.types(f"/config {line}")
    await deputy.types("/config reset")
    shown = await deputy.types("/config show")  # still a GM: only Manage Server clears the role
    assert (shown["Units"], shown["odnd-skin-3"]) == ("metric", "fair")
    assert shown.text.count("set by Deputy") == 2 and shown.text.count("set by Keeper") == 1
    await gm.types("/config reset")
    assert (await gm.types("/config show"))["GM role"] == "none"


@pytest.mark.parametrize("place", [{"server_id": None}, {"installed": False}])
async def test_a_users_own_settings_are_not_called_a_servers(join, place):
    user = join("Solo", **place)
    await user.types("/config systems play:ptr")
    shown = await user.types("/config show")
    assert shown.title == "Your settings" and "GM role" not in shown
    assert (await user.types("/config systems")).title == "The games that you play"
    assert "You have turned" in await user.types("/roll odnd")
    assert "there is no GM role" in await user.types("/config gm-role")


async def test_a_menu_of_the_first_four_games_plays_what_is_chosen(gm):
    menu = await gm.types("/config systems")
    [shown] = components(menu.exchange.sent[-1].shown, Component.MENU)
    shown["options"] = [one for one in shown["options"] if one["value"] != "5e"]
    assert len(shown["options"]) == 4
    chosen = await gm.chooses("Basis", "Ars Magica", "PTR 2e", "OD&D", on=menu)
    assert chosen["Games"] == "Basis, Ars Magica, PTR 2e, OD&D"


async def test_a_sheet_weighs_coins_as_the_games_in_play_do(gm):
    await gm.types("/character new name:Ilse weight:66kg strength:12")
    await gm.types("/gear add item:500 coins")
    assert (await gm.types("/character show units:imperial"))["Gear"] == "1 item, 50 lb"
    await gm.types("/config systems play:5e")
    assert (await gm.types("/character show units:imperial"))["Gear"] == "1 item, 10 lb"


@pytest.mark.parametrize(
    ("typed", "played"),
    [
        ("pokemon", "PTR 2e"),
        ("Pokémon, Ars Magica", "Ars Magica, PTR 2e"),
        ("D&D 5e and basis", "Basis, Fifth edition"),
        ("od&d 5e", "OD&D, Fifth edition"),
        ("original dnd", "OD&D"),
    ],
)
async def test_a_game_is_known_by_its_usual_names(gm, typed, played):
    assert (await gm.types(f"/config systems play:{typed}"))["Games"] == played


async def test_a_name_that_two_games_share_is_asked_about(gm):
    asked = await gm.types("/config systems play:dnd")
    assert asked.refused and asked.buttons == ["OD&D", "Fifth edition"]
    assert (await gm.presses("Fifth edition"))["Games"] == "Fifth edition"
