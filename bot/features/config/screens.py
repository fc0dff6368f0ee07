"""Shows a server's settings, or a user's own."""

from collections.abc import Collection

from bot.interactions.request import Scene
from bot.replies.message import Menu
from bot.store.access import GM_ROLE, SYSTEMS_OFF, UNITS
from rules.core.finding import Report, Section
from rules.core.ruleset import SYSTEMS, TOGGLES
from rules.text.phrase import Phrase, Text


async def show_settings(scene: Scene, only: Collection[str] | None = None) -> None:
    """All of them in private, or those that just changed for the table to see."""
    settings = scene.viewer.settings
    role = settings.gm_role_id
    values: dict[str, Phrase] = {
        UNITS: Phrase("Units: {}", settings.units),
        GM_ROLE: Phrase("GM role: <@&{}>", role) if role else Phrase("GM role: none"),
        SYSTEMS_OFF: Phrase("Systems: {}", ", ".join(one.name for one in settings.systems)),
        **{
            key: Phrase("{}: {}", key, toggle.under(settings.rulings).value)
            for key, toggle in TOGGLES.items()
        },
    }
    personal = scene.viewer.asker.in_personal_space
    if personal:
        del values[GM_ROLE]
    if only is not None:
        changed = [values[key] for key in values if key in only]
        await scene.say("Settings changed" if changed else "There was nothing to reset", *changed)
        return
    changes = await scene.store.servers.last_changes(scene.viewer)
    lines: list[Text] = []
    for key, value in values.items():
        lines.append(value)
        if change := changes.get(key):
            lines.append(Phrase("↳ set by {} <t:{}:R>", change.by or "a former user", change.at))
    if personal:
        lines.append("They hold in direct messages, and in servers that have not added Stature.")
    title = "Your settings" if personal else "This server's settings"
    await scene.reply(Report(title, [Section(None, notes=lines)]), private=True)


async def offer_systems(scene: Scene) -> None:
    scene.viewer.require_gm("change this server's settings")
    names = {system.key: system.name for system in SYSTEMS}
    played = [system.key for system in scene.systems]
    menu = Menu("Which games?", "systems", names, several=True, selected=played)
    now = Phrase("Systems: {}", ", ".join(names[key] for key in played))
    who = "you play" if scene.viewer.asker.in_personal_space else "this server plays"
    report = Report(f"The games that {who}", [Section(None, notes=[now])])
    await scene.reply(report, controls=[menu], private=True)
