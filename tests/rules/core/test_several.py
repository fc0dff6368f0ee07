from rules.core.finding import Finding
from rules.core.several import worded_fact
from rules.text.phrase import show


def test_an_aside_does_not_stand_out_with_its_value():
    fact = worded_fact(Finding("Grapple", False, "no (target immune)"))
    assert show(fact, escape=lambda text, _: text) == "Grapple **no** (target immune)"
