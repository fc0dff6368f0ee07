import pytest

from rules.text.names import Index, Numbering, clean_name, closest, loose_key, name_key, quoted
from rules.text.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Ka’el", "ka'el"),
        ("ÉOWYN", "éowyn"),
        ("E\u0301owyn", "éowyn"),
        (" Old \n Tom\u200b", "old tom"),
        ("Jean–Luc", "jean-luc"),
        ("Nidoran♀\ufe0f", "nidoran♀"),
    ],
)
def test_a_key_ignores_case_spacing_and_a_phones_punctuation(text, key):
    assert name_key(text) == key


@pytest.mark.parametrize(
    "name", ["@everyone", "**x**", "[a](https://example.com)", "Ka’el", "🐉", "x" * 80]
)
def test_a_name_is_kept_as_typed(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("name", "cause"), [("", "empty"), ("\u200b\u200d ", "empty"), ("x" * 81, "80")]
)
def test_an_empty_or_overlong_name_is_refused(name, cause):
    with pytest.raises(Refusal, match=cause):
        clean_name(name)


def test_a_loose_key_drops_accents_and_punctuation_but_tells_the_signs_apart():
    assert loose_key("Mr. Flabébé") == "mrflabebe"
    assert loose_key("Nidoran♀") != loose_key("Nidoran♂")


def test_only_near_names_are_offered():
    names = {"rutger": "Rutger", "onix": "Onix"}
    assert closest("Rutgar", names) == ["Rutger"]
    assert closest("zzzz", names) == closest("", names) == []


def test_a_long_text_is_cut_when_quoted():
    assert str(quoted("x" * 5000)) == '"' + "x" * 59 + '…"'


def test_suggestions_go_by_the_name_then_another_spelling_then_what_is_within():
    index = Index({"samara": "Samara", "mareanie": "Mareanie", "marsh": "Swamp", "ox": "Ox"})
    assert index.suggest("mar") == ["Mareanie", "Swamp", "Samara"]
    assert index.suggest("ars") == []


def test_a_numbered_name_stays_within_the_limit():
    assert Numbering([]).next("x" * 77 + " yz") == "x" * 77 + " 1"
