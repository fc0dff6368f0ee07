async def test_a_body_never_seems_to_need_just_the_width_that_it_lacks(player):
    bodies = ", ".join(f"human {height}cm" for height in range(150, 250, 4))
    reply = await player.types(f"/obstacle what:chimney who:{bodies}")
    assert "36 cm" in reply.title and "only just too wide" in reply
    assert "needs about 36 cm" not in reply
