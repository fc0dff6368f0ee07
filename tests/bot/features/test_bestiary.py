import pytest


async def test_the_bestiary_is_paged_and_an_entry_is_sized_from_its_menu(player):
    assert "Page 1 of" in await player.types("/bestiary kind:monster")
    assert "Page 2 of" in await player.presses("Next")
    await player.types("/bestiary search:golems")
    assert "Clay golem: bestiary" in await player.chooses("Clay golem")


async def test_a_search_that_finds_nothing_offers_the_nearest_name(player):
    assert (await player.types("/bestiary search:gobln")).refused_with("No entry is called")
    assert "Hobgoblin" in await player.presses("Goblin")


async def test_a_bare_family_name_offers_the_others(player):
    await player.types("/size who:giant")
    assert (await player.chooses("Hill giant")).title.startswith("Hill giant")
    await player.types("/size who:dragons")
    assert (await player.chooses("List them all")).title.startswith("Bestiary")


async def test_why_names_each_figures_source_even_once_it_is_saved(player):
    await player.types("/character new name:Leo from:lion")
    await player.types("/size who:Leo")
    why = await player.presses("Why?")
    assert "from PanTHERIA" in why and "our own estimate" in why


async def test_see_it_draws_it_beside_the_pressers_character_or_a_human(player):
    await player.types("/size who:ogre 3m scale:x2")
    reply = await player.presses("See it")
    assert "Ogre · 6 m tall" in reply.files[0].description and "Human" in reply
    await player.types("/character new name:Ada height:160cm hidden:true")
    await player.types("/size who:ogre")
    reply = await player.presses("See it")
    assert "Ada" in reply and reply.private


@pytest.mark.parametrize(
    "typed", ["crocodile 4.2m with tail", "4.2m croc including the tail", "croc 4.2m nose to tail"]
)
async def test_a_length_with_the_tail_is_halved(player, typed):
    reply = await player.types(f"/size who:{typed}")
    assert reply.title == "Crocodile · about 210 cm long · about 300 kg"
    assert "210 cm of body and about 210 cm of tail" in reply and "Set aside" not in reply


async def test_a_reply_says_that_a_crocodiles_length_leaves_out_its_tail(player):
    assert (await player.types("/size who:crocodile"))["Nose to tail"] == "about 4.2 m"
    bare = await player.types("/size who:crocodile 4.2m")
    assert bare.title.endswith("about 2,400 kg") and "add `with tail`" in bare
    for other in "crocodile 4.2m without its tail", "python 4.2m":
        assert "with tail" not in await player.types(f"/size who:{other}")


async def test_a_comparison_says_what_it_is_beside_and_is_paged(player):
    reply = await player.types("/bestiary search:Heavier than Snorlax? kind:animal")
    assert "beside Snorlax" in reply and "460 kg" in reply and "Riding horse" in reply
    assert "Mule" not in reply and "Blue whale" not in reply
    assert "beside Snorlax" in await player.presses("Next")


@pytest.mark.parametrize(
    ("search", "cause"),
    [
        ("bigger than", "After `than`"),
        ("bigger than a blorp", "After `than`"),
        ("bigger than 3 horses", "After `than`"),
        ("heavier than 2m", "weight"),
        ("taller than Mount Everest", "No entry is taller"),
    ],
)
async def test_a_comparison_that_cannot_be_made_says_why(player, search, cause):
    assert (await player.types(f"/bestiary search:{search}")).refused_with(cause)
