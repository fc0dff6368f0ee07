async def test_a_row_hedges_an_estimate_with_an_unweighed_item_once(gm):
    await gm.types("/character new name:Ada from:170cm 62kg")
    await gm.types("/character new name:Bo from:160cm 70kg")
    await gm.presses("Add anyway", on=await gm.types("/gear add item:statuette, zither who:Ada"))
    reply = await gm.types("/gear list who:Ada, Bo")
    assert "Gear carried about 800 g or more" in reply and "at least about" not in reply
