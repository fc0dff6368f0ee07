import pytest

from bot.console.model import exchange as exchange_module
from bot.console.model.exchange import Exchange
from bot.console.model.limits import form_breaches, message_breaches
from bot.console.model.message import Attachments, File
from bot.console.protocol import (
    EPHEMERAL,
    LARGEST_FILE,
    LAYOUT,
    Callback,
    InteractionType,
    Rejected,
)
from tests.command_limits import choice_breaches, command_breaches

HELLO = {"content": "Hello"}


def layout(*items, files=()):
    attachments = [{"filename": name} for name in files]
    return {"flags": LAYOUT, "components": list(items), "attachments": attachments}


def text(content="x"):
    return {"type": 10, "content": content}


def container(*items):
    return {"type": 17, "components": list(items)}


def section(*items, accessory):
    return {"type": 9, "components": list(items), "accessory": accessory}


def gallery(name, size=1, **more):
    return {"type": 12, "items": [{"media": {"url": f"attachment://{name}"}, **more}] * size}


def row(*items):
    return {"components": [{"type": 1, "components": list(items)}]}


def button(custom_id="a", label="A"):
    return {"type": 2, "style": 1, "custom_id": custom_id, "label": label}


def menu(size, **more):
    options = [{"label": "x", "value": str(n)} for n in range(size)]
    return {"type": 3, "custom_id": "menu", "options": options, **more}


def form(title="Form", label="Name"):
    return {"title": title, "custom_id": "f", **row({"type": 4, "custom_id": "a", "label": label})}


def node(name="a", description="A", **more):
    return {"type": 1, "name": name, "description": description, **more}


def exchange(violations=None, owners=("0",)):
    interaction = {
        "id": "1",
        "type": InteractionType.COMMAND,
        "application_id": "2",
        "channel_id": "3",
        "user": {"id": "4"},
        "authorizing_integration_owners": dict.fromkeys(owners, "4"),
    }
    return Exchange(interaction, None, Attachments(), [] if violations is None else violations)


def code_of(action, *arguments):
    with pytest.raises(Rejected) as caught:
        action(*arguments)
    return caught.value.code


@pytest.mark.parametrize(
    ("check", "most", "build"),
    [
        (message_breaches, 2000, lambda n: {"content": "x" * n}),
        (message_breaches, 40, lambda n: layout(container(*[text()] * (n - 1)))),
        (message_breaches, 4000, lambda n: layout(text("x" * (n - 1)), container(text()))),
        (message_breaches, 3, lambda n: layout(section(*[text()] * n, accessory=button()))),
        (message_breaches, 1, lambda n: layout(*[section(text(), accessory=button())] * n)),
        (message_breaches, 10, lambda n: layout(gallery("a", n), files="a")),
        (message_breaches, 1024, lambda n: layout(gallery("a", description="x" * n), files="a")),
        (message_breaches, 10, lambda n: {"attachments": [{"filename": "x"}] * n}),
        (message_breaches, 5, lambda n: row(*(button(str(i)) for i in range(n)))),
        (message_breaches, 1, lambda n: row(*[button()] * n)),
        (message_breaches, 100, lambda n: row(button("x" * n))),
        (message_breaches, 80, lambda n: row(button(label="x" * n))),
        (message_breaches, 25, lambda n: row(menu(n))),
        (message_breaches, 3, lambda n: row(menu(3, max_values=n))),
        (form_breaches, 45, lambda n: form(title="x" * n)),
        (form_breaches, 45, lambda n: form(label="x" * n)),
        (choice_breaches, 25, lambda n: [{"name": "x", "value": "x"}] * n),
        (choice_breaches, 100, lambda n: [{"name": "x" * n, "value": "x"}]),
        (choice_breaches, 100, lambda n: [{"name": "x", "value": "x" * n}]),
        (command_breaches, 100, lambda n: [node(f"c{i}") for i in range(n)]),
        (command_breaches, 32, lambda n: [node("x" * n)]),
        (command_breaches, 100, lambda n: [node(description="x" * n)]),
        (command_breaches, 25, lambda n: [node(options=[node(f"c{i}") for i in range(n)])]),
    ],
)
def test_a_limit_allows_its_number_and_no_more(check, most, build):
    assert list(check(build(most))) == []
    assert len(list(check(build(most + 1)))) == 1


def test_a_command_counts_the_text_of_all_its_subcommands():
    options = [node(f"o{i}", "x" * 100, type=3) for i in range(20)]
    [breach] = command_breaches([node(options=[node(f"s{i}", options=options) for i in range(4)])])
    assert "8000" in breach


def test_required_options_come_first():
    [breach] = command_breaches(
        [node(options=[node("a", type=3), node("b", type=3, required=True)])]
    )
    assert "required" in breach


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (layout(gallery("card.png")), "'card.png' is not attached"),
        (layout(gallery("É a.png"), files=["É a.png"]), "'É a.png' is not attached"),
        (layout(text(), files=["party.csv"]), "no component shows the file 'party.csv'"),
        (layout(text(" ")), "blank"),
        (layout(button()), "a message cannot hold"),
        (layout(container()), "0 components in a container"),
        (layout(container(container(text()))), "a container cannot hold"),
        (layout(section(button("b"), accessory=button())), "a section cannot hold"),
        (layout(section(text(), accessory=menu(1))), "side cannot hold"),
        (layout(section(text(), accessory=None)), "side cannot hold"),
        (layout(text()) | HELLO, "no content"),
        ({"components": [text()]}, "without the layout flag"),
        (row(button(), menu(1)), "a row of several"),
    ],
)
def test_a_faulty_layout_is_refused(message, cause):
    assert cause in next(message_breaches(message))


def test_a_deferral_ignores_the_layout_flag_and_an_edit_sets_it_for_good():
    deferred = exchange()
    deferred.acknowledge(Callback.DEFER_MESSAGE, {"flags": LAYOUT}, [])
    assert code_of(deferred.edit, "@original", {"components": [text()]}, []) == 50035
    assert deferred.edit("@original", layout(text()), [])["flags"] == LAYOUT
    assert code_of(deferred.edit, "@original", HELLO | {"flags": 0, "components": []}, []) == 50035


@pytest.mark.parametrize("old", [HELLO, {"embeds": [{"title": "Hello"}]}])
def test_the_edit_that_sets_the_layout_flag_must_clear_the_old_parts(old):
    answered = exchange()
    answered.acknowledge(Callback.MESSAGE, old, [])
    assert code_of(answered.edit, "@original", layout(text()), []) == 50035
    cleared = layout(text()) | {"content": None, "embeds": []}
    assert answered.edit("@original", cleared, [])["components"] == [text()]


def test_an_interaction_is_acknowledged_once():
    answered = exchange()
    answered.acknowledge(Callback.MESSAGE, HELLO, [])
    assert code_of(answered.acknowledge, Callback.MESSAGE, HELLO, []) == 40060


def test_a_late_answer_finds_no_interaction(monkeypatch):
    monkeypatch.setattr(exchange_module, "DEADLINE_SECONDS", -1)
    assert code_of(exchange().acknowledge, Callback.MESSAGE, HELLO, []) == 10062


def test_answers_that_discord_rejects():
    too_big = File("big.csv", bytes(LARGEST_FILE + 1))
    assert code_of(exchange().acknowledge, Callback.MESSAGE, {}, []) == 50006
    assert code_of(exchange().acknowledge, Callback.MESSAGE, {}, [too_big]) == 40005
    assert code_of(exchange().acknowledge, Callback.UPDATE, HELLO, []) == 50035
    assert code_of(exchange().follow_up, HELLO, []) == 10015


def test_a_private_deferral_stays_private():
    violations = []
    deferred = exchange(violations)
    deferred.acknowledge(Callback.DEFER_MESSAGE, {"flags": EPHEMERAL}, [])
    assert deferred.follow_up(HELLO, [])["flags"] == EPHEMERAL
    assert len(violations) == 1


def test_a_user_install_gets_five_follow_ups():
    answered = exchange(owners=("1",))
    answered.acknowledge(Callback.MESSAGE, HELLO, [])
    for _ in range(5):
        answered.follow_up(HELLO, [])
    assert code_of(answered.follow_up, HELLO, []) == 40094
