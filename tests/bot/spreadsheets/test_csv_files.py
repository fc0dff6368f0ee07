from bot.spreadsheets.files import read_grids


def test_a_grid_needs_no_characters():
    [grid] = read_grids("sizes.csv", b"Class;Up to\n\nSmall;1,2\n", str.isalpha)
    assert grid.rows == [(1, ["Class", "Up to"]), (3, ["Small", "1,2"])]
