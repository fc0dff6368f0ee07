import pytest

from bot.console.client.command_data import CommandData
from bot.console.client.people import People
from bot.console.client.typed_line import TypingError, parse
from bot.console.model.message import Attachments
from bot.console.protocol import OptionType


def option(name, kind=OptionType.STRING, **more):
    return {"name": name, "type": kind, "description": "About it.", **more}


SIZE = [
    option("who"),
    option("height", max_length=10),
    option("system", choices=[{"name": "Ars Magica", "value": "ars"}]),
    option("secret", OptionType.BOOLEAN),
    option("count", OptionType.INTEGER, min_value=1, max_value=1000),
    option("seed", OptionType.INTEGER),
    option("range", OptionType.NUMBER),
    option("owner", OptionType.USER),
    option("role", OptionType.ROLE),
    option("file", OptionType.ATTACHMENT),
]
ADD = option("add", OptionType.SUBCOMMAND, options=[option("skill", required=True)])
COMMANDS = [
    {"name": "size", "type": 1, "options": SIZE},
    {"name": "ars", "type": 1, "options": [option("skill", OptionType.GROUP, options=[ADD])]},
    {"name": "ping", "type": 1},
]


def sent(line):
    people = People()
    people.meet(2, "Ann")
    return CommandData(people, Attachments(), server_id=7).slash(parse(line, COMMANDS))


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("", {}),
        ("185cm", {"who": "185cm"}),
        ("mr mime secret:YES", {"who": "mr mime", "secret": True}),
        ("who:1.5m shoulder 600kg system:ARS", {"who": "1.5m shoulder 600kg", "system": "ars"}),
        ("System: ars magica", {"system": "ars"}),
        ("who:5'11\" 170lb height:6'2\"", {"who": "5'11\" 170lb", "height": "6'2\""}),
        ('who:"5\'11""', {"who": "5'11\""}),
        ('who:"a height:b" count:3', {"who": "a height:b", "count": 3}),
        ('who:"Big" Jim height:6\'2"', {"who": '"Big" Jim', "height": "6'2\""}),
        ("who:Type: Null", {"who": "Type: Null"}),
        ("who:height:2", {"who": "height:2"}),
        ("who:a who:b", {"who": "a who:b"}),
        ("who:@ann owner:@2", {"who": "<@2>", "owner": "2"}),
        ("who:@everyone role:@everyone", {"who": "@everyone", "role": "7"}),
        ("who:2 owner:<@2> role:<@&5>", {"who": "2", "owner": "2", "role": "5"}),
        ("seed:-9007199254740991 range:.5", {"seed": -9007199254740991, "range": 0.5}),
    ],
)
def test_options_are_read(typed, values):
    options = sent(f"/size {typed}").get("options", [])
    assert {each["name"]: each["value"] for each in options} == values


def test_groups_nest_as_discord_nests_them():
    [group] = sent("/ars skill add Long bow")["options"]
    [command] = group["options"]
    assert (group["name"], command["name"]) == ("skill", "add")
    assert command["options"] == [{"name": "skill", "type": 3, "value": "Long bow"}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/", "No command"),
        ("/szie", "Did you mean size?"),
        ("/ars", "needs a subcommand"),
        ("/ars skill ad", "Example: /ars skill add"),
        ("/ars skill add", "needs skill"),
        ("/ping now", "takes no options"),
        ("/size hieght:2m", "Did you mean height?"),
        ("/size who:Onix sytem:ars", "Did you mean system?"),
        ("/size Onix who:bear", "already given"),
        ("/size who: count:2", "no value"),
        ("/size system:gurps", "Ars Magica"),
        ("/size secret:maybe", "yes or no"),
        ("/size count:0", "1 to 1,000"),
        ("/size count:1.5", "whole number"),
        ("/size seed:9007199254740992", "9,007,199,254,740,991"),
        pytest.param("/size seed:" + "9" * 5000, "out of range", id="5000 digits"),
        ("/size range:nan", "not a number"),
        ("/size height:12345678901", "11 characters"),
        ("/size owner:@nobody", "not a known user"),
        ("/size role:GM", "not a role"),
        ("/size file:missing.csv", "no file"),
    ],
)
def test_a_mistake_is_named_with_an_example(line, cause):
    with pytest.raises(TypingError) as caught:
        sent(line)
    assert cause in str(caught.value)
    assert "Example: /" in str(caught.value)
