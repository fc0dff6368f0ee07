import pytest

from rules.core.trait import Number
from rules.text.refusal import Refusal


@pytest.mark.parametrize(
    ("lowest", "highest", "example"), [(0, 9999, 10), (-99, 999, 10), (1, 5, 3), (50, 200, 50)]
)
def test_a_refused_number_suggests_a_small_one_in_range(
    lowest: int, highest: int, example: int
) -> None:
    with pytest.raises(Refusal, match=f"whole number.*Try `{example}`"):
        Number("damage", "Damage", lowest, highest).parse("lots")
