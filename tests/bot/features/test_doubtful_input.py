import pytest


@pytest.mark.parametrize(
    ("typed", "body"), [("185 80kg", "185cm 80kg"), ("72 170lb", "72in 170lb")]
)
async def test_a_bare_height_is_not_taken_for_a_count(gm, typed, body):
    reply = await gm.types(f"/size who:{typed}")
    assert reply.refused and body in reply.text


@pytest.mark.parametrize(("nature", "is_ptr"), [("4", False), ("1.1", True)])
async def test_a_column_shows_a_game_only_if_its_cells_fit(gm, tmp_path, nature, is_ptr):
    file = tmp_path / "party.csv"
    file.write_text(f"Name,Level,Nature\nMarta,20,{nature}\n")
    reply = await gm.types(f"/character import file:{file}")
    assert ("PTR level" in reply.text) is is_ptr
