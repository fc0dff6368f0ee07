async def test_a_sheet_shows_hp_and_a_revive_counts_from_zero(player):
    # ⌊80 × 18 × 1.0554 / 100⌋ + 18 × (π/10 + ln 27/π) + 20 = 15 + 24.5 + 20
    await player.types("/character new name:Pebble from:Geodude lv 18")
    for damage, shown in ("+50", "9/59"), ("+50", "0/59, fainted"), ("-30", "30/59"):
        await player.types(f"/character edit name:Pebble field:ptr-damage value:{damage}")
        assert (await player.types("/character show name:Pebble"))["HP"] == shown


async def test_damage_is_only_counted_while_hp_is_unknown(player):
    await player.types("/character new name:Juno weight:50kg")
    for field, value in ("ptr-level", 5), ("base HP", 50), ("ptr-damage", 500):
        await player.types(f"/character edit name:Juno field:{field} value:{value}")
    assert (await player.types("/character show name:Juno"))["Damage"] == "500"
