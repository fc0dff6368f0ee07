"""Shows a server's settings, or a user's own."""

from collections.abc import Collection, Mapping

from bot.interactions.rerun import RunCommand, run_buttons
from bot.replies.message import Menu
from bot.replies.screen import Screen, lines_report
from bot.store.access import GM_ROLE, SYSTEMS_OFF, UNITS, Viewer
from bot.store.tables.servers import LastChange
from rules.core.finding import Report
from rules.core.ruleset import Ruleset
from rules.core.rulings import Ruling
from rules.text.phrase import Phrase, Strong, Text, joined


def _setting_lines(viewer: Viewer, toggles: Mapping[str, Ruling]) -> dict[str, Phrase]:
    settings, ruleset = viewer.settings, viewer.ruleset
    role = Phrase("<@&{}>", settings.gm_role_id) if settings.gm_role_id else Strong("none")
    values: dict[str, Phrase] = {
        UNITS: Phrase("Units: {}", Strong(settings.units)),
        GM_ROLE: Phrase("GM role: {}", role),
        SYSTEMS_OFF: Phrase("Systems: {}", joined(Strong(game.name) for game in ruleset.systems)),
        **{
            key: Phrase("{}: {}", key, Strong(toggle.under(ruleset.rulings).value or ""))
            for key, toggle in toggles.items()
        },
    }
    if viewer.caller.in_personal_space:
        del values[GM_ROLE]
    return values


def changed_screen(viewer: Viewer, keys: Collection[str]) -> Report:
    values = _setting_lines(viewer, viewer.ruleset.toggles)
    changed = [value for key, value in values.items() if key in keys]
    title: Text = "Settings changed" if changed else "There was nothing to reset"
    if campaign := viewer.caller.campaign:
        title = Phrase("{} for {}", title, "the whole server" if GM_ROLE in keys else campaign.name)
    return lines_report(title, *changed)


def settings_screen(viewer: Viewer, changes: Mapping[str, LastChange]) -> Screen:
    personal = viewer.caller.in_personal_space
    lines: list[Text] = []
    for key, value in _setting_lines(viewer, viewer.ruleset.toggles_in_play).items():
        lines.append(value)
        if change := changes.get(key):
            lines.append(Phrase("↳ set by {} <t:{}:R>", change.by or "a former user", change.at))
    if personal:
        lines.append("They hold in direct messages, and in servers that have not added Stature.")
    title: Text = "Your settings" if personal else "This server's settings"
    if campaign := viewer.caller.campaign:
        title = Phrase("Settings of {}", campaign.name)
        lines.append("The GM role is the whole server's. The rest are this campaign's alone.")
    games = run_buttons([RunCommand("Choose games", "config systems")] * viewer.is_gm)
    return Screen(lines_report(title, *lines, long=True), *games, private=True)


def games_menu(ruleset: Ruleset, action: str) -> Menu:
    names = {system.key: system.name for system in ruleset.installed}
    played = [system.key for system in ruleset.systems]
    return Menu("Which games?", action, names, several=True, selected=played)


def games_screen(viewer: Viewer) -> Screen:
    menu, now = games_menu(viewer.ruleset, "systems"), _setting_lines(viewer, {})[SYSTEMS_OFF]
    who = "you play" if viewer.caller.in_personal_space else "this server plays"
    if campaign := viewer.caller.campaign:
        who = f"{campaign.name} plays"
    return Screen(lines_report(Phrase("The games that {}", who), now), [menu], private=True)
