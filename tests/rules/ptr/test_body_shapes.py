from fractions import Fraction

import pytest

from rules.ars.anatomy import anatomy_of
from rules.bestiary.identify import built_like
from rules.games import EVERY_GAME
from rules.obstacles.report import measures_of
from rules.ptr.species import find_species, names
from rules.queries.figures import figure_of


def pokemon(name):
    return EVERY_GAME.find_creature(name)[0]


def test_the_pokedex_has_fourteen_shapes_of_its_own_and_ten_colours():
    every = [find_species(name) for name in set(names().values())]
    shapes = {species.shape for species in every}
    assert len(shapes) == 14
    assert all(shape.endswith(" creature") for shape in shapes)
    assert len({species.colour for species in every}) == 10


@pytest.mark.parametrize(("name", "channel"), [("Charizard", 0), ("Bulbasaur", 1), ("Lapras", 2)])
def test_a_figure_is_red_green_or_blue_as_the_pokedex_says(name, channel):
    colour = figure_of(pokemon(name)).colour
    assert colour.index(max(colour)) == channel


def test_breadth_follows_the_shape_whatever_the_weight():
    onix = find_species("Onix")
    light, heavy = (measures_of(onix.individual(onix.height, Fraction(kg))) for kg in (210, 5000))
    assert light["narrowest"] == heavy["narrowest"] > 0.5


def test_a_flier_keeps_the_wings_that_its_shape_lacks():
    assert "fly" in built_like(pokemon("Charizard")).moves
    assert anatomy_of(pokemon("Charizard")).limbs == ("arm", "leg", "tail", "wing")
    assert anatomy_of(pokemon("Charmander")).limbs == ("arm", "leg", "tail")
