async def test_a_saved_seed_keeps_its_options_rerolls_and_rulings(gm):
    await gm.types("/roll trainer sex:female age:30")
    rolled = await gm.chooses("Weight")
    saved = await gm.types("/seed save name:Rival")
    assert saved["Gives"] == rolled.title
    assert (await gm.presses("More"))["ptr-revision"] == "original"

    await gm.types("/config ruling name:ptr-revision value:revised")
    again = await gm.types("/seed roll name:rival")
    assert again.text == rolled.text + "\nReplayed: from the saved seed Rival"
    assert "is original" in await gm.presses("Why?")


async def test_seeds_are_listed_suggested_and_deleted_for_their_owner_alone(player, other):
    await player.types("/roll odnd race:elf")
    await player.types("/seed save name:Elf")
    assert (await player.types("/seed list"))["Elf"] == "odnd, race elf"
    assert [choice.value for choice in await player.completes("/seed roll name:e")] == ["Elf"]
    assert await other.completes("/seed roll name:e") == []
    for line in ("/seed roll name:Elf", "/seed delete name:Elf"):
        assert (await other.types(line)).refused_with("no seed called")
    assert (await other.types("/seed save name:Mine")).refused_with("rolled nothing")
    await player.types("/seed delete name:elf")
    assert (await player.types("/seed roll name:Elf")).refused_with("no seed called")


async def test_a_seed_is_overwritten_only_when_asked(player):
    await player.types("/roll odnd")
    await player.types("/seed save name:A")
    await player.types("/roll pokemon species:Onix")
    assert (await player.types("/seed save name:a")).refused_with("Use another name")
    await player.types("/seed save name:a replace:true")
    assert (await player.types("/seed roll name:A")).title.startswith("Onix")


async def test_the_201st_seed_is_refused(player):
    await player.types("/roll trainer")
    for number in range(200):
        assert not (await player.types(f"/seed save name:{number}")).refused
    assert "200" in await player.types("/seed save name:more")
