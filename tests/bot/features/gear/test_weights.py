async def test_a_typed_weight_wins_over_a_listed_weight_of_nothing(player):
    await player.types("/character new name:Ada weight:60kg")
    await player.types("/gear add item:totem")
    assert not (await player.types("/gear add item:totem 5lb")).refused
    assert (await player.types("/gear list units:imperial"))["Totem"] == "5 lb"


async def test_loose_coins_are_not_equipped(player):
    await player.types("/character new name:Ada weight:60kg")
    await player.types("/gear add item:rope 2kg, 100 gold")
    assert (await player.types("/gear list"))["Of it equipped"] == "2 kg"
