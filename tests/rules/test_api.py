import pytest

import rules

OFF = {"odnd-sex-modifiers": "off"}


def labels(report):
    return [str(finding.label) for finding in report]


def test_options_and_rulings_reach_a_roll():
    rolled = rules.roll("odnd", "a", rulings=OFF, sex="female", size=12, race="elf")
    assert rolled.report["Size"].value == 12 and "Dexterity" not in labels(rolled.report)


def test_rulings_reach_a_sheet():
    woman = rules.describe(sex="female", size=12)
    assert "Dexterity" in labels(rules.sheet(woman))
    assert "Dexterity" not in labels(rules.sheet(woman, rulings=OFF))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rules.size("Onyx"), "Did you mean .*`Onix`"),
        (lambda: rules.size("2 m", rulings={"ptr-revision": "newest"}), "revised"),
        (lambda: rules.size("2 m", rulings={"colour": "red"}), "no toggle"),
        (lambda: rules.ars.hit(rules.describe("80 kg"), 5, attack="spell"), "`melee` or `missile`"),
        (lambda: rules.ars.hit_outcome(rules.describe("80 kg"), 5, attack="spell"), '"spell"'),
        (lambda: rules.basis.damage_modifier(rules.describe("2 m"), "blunt"), "`natural`"),
        (lambda: rules.basis.size_class(rules.describe("WC 9")), "WC 9 has none"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(rules.Refusal, match=words):
        call()
