"""Words the replies to /campaign and `/character move`."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.name_lists import abridged, some_names
from bot.interactions.rerun import RunCommand, run_buttons
from bot.replies.message import Button
from bot.replies.screen import Screen, lines_report
from bot.store.access import Caller, Campaign, Viewer
from bot.store.characters.ledger import Change
from bot.store.tables.campaigns import Holdings, Listing, Member
from rules import limits
from rules.core.finding import Finding, Report
from rules.text.phrase import Phrase, Strong, Text

_CHANNELS_SHOWN = 5
_RENAMES_SHOWN = 5
_BRING = [Button("Bring mine", "bring", "mine"), Button("Bring everyone's", "bring", "all")]


def started(viewer: Viewer, before: Caller, characters_left: int, gm: Member | None) -> Screen:
    lines: list[Text | Finding[str]] = [
        Finding("Games", ", ".join(system.name for system in viewer.ruleset.systems)),
        *([_run_by(gm)] if gm else []),
        "This thread now has its own characters and settings."
        if before.thread_id
        else "This channel and its threads now have their own characters and settings.",
    ]
    if characters_left:
        lines.append(Phrase("The characters that were here stay at {}.", before.table_name))
    games, state = run_buttons([RunCommand("Choose games", "config systems")])
    return Screen(
        lines_report(Phrase("New campaign: {}", viewer.caller.table_name), *lines),
        [*games, *_BRING * bool(characters_left), *_for_parent("Link", before)],
        {"from": before.space_id, **state},
    )


def linked(now: Caller, before: Caller, revived: bool) -> Screen:
    if now.space_id == before.space_id:
        report = lines_report(now.table_name, Phrase("This {} was in it already.", _place(now)))
    else:
        report = lines_report(
            Phrase("{} is back" if revived else "{}", now.table_name),
            "This thread is now in this campaign."
            if now.thread_id
            else "This channel and its threads are now in this campaign.",
            Phrase("The characters that were here stay at {}.", before.table_name),
        )
    return Screen(report, _for_parent("Link", now))


def parent_linked(caller: Caller) -> Report:
    now_in = "<#{}> is now in this campaign, with each of its threads that has no link of its own."
    return lines_report(caller.table_name, Phrase(now_in, caller.channel_id))


def follows_its_channel(caller: Caller) -> Screen:
    report = lines_report(
        "This thread has no link of its own",
        Phrase("It is in {} because <#{}> is.", caller.table_name, caller.channel_id),
    )
    return Screen(report, _for_parent("Unlink", caller))


def unlinked(now: Caller, before: Caller) -> Screen:
    kept = Phrase("{} keeps its characters.", before.table_name)
    back = RunCommand("Link again", "campaign link", {"name": before.table_name})
    return Screen(lines_report(Phrase("Back at {}", now.table_name), kept), *run_buttons([back]))


def _for_parent(verb: str, caller: Caller) -> list[Button]:
    label = f"{verb} the whole {'forum' if caller.in_forum else 'channel'}"
    return [Button(label, f"{verb.lower()}-parent")] if caller.thread_id else []


def _place(caller: Caller) -> str:
    return "thread" if caller.thread_id else "channel"


def gm_chosen(caller: Caller, gm: Member | None) -> Report:
    return lines_report(caller.table_name, _run_by(gm))


def _run_by(gm: Member | None) -> Phrase:
    if gm is None:
        return Phrase("Only the server's GMs run it.")
    return Phrase("{} runs it, as may the server's GMs.", gm.name)


def listing(listed: Sequence[Listing], caller: Caller) -> Screen:
    if not listed:
        none = Phrase("Every channel shares one table. `/campaign new` gives this one its own.")
        return Screen(lines_report("No campaigns", none))
    lines = [_line(entry) for entry in sorted(listed, key=lambda entry: entry.deleted_at or 0)]
    lines.append(Phrase("This {} is at {}.", _place(caller), caller.table_name))
    any_deleted = any(entry.deleted_at for entry in listed)
    if any_deleted:
        lines.append(Phrase("`/campaign link` brings a deleted one back."))
    return Screen(lines_report("Campaigns", *lines, long=True), private=any_deleted)


def _line(listed: Listing) -> Phrase:
    campaign, channel_ids = listed.campaign, listed.channel_ids
    if listed.deleted_at:
        erased_at = listed.deleted_at + limits.DAYS_KEPT * 86_400
        return Phrase("{}: deleted, and kept until <t:{}:D>", campaign.name, erased_at)
    mentions = abridged(["<#{}>"] * len(channel_ids), _CHANNELS_SHOWN)
    # 1.1.0 kept no name for a GM who had changed nothing.
    gm = listed.gm_name or Phrase("<@{}>", campaign.gm_id)
    return Phrase(
        "{}: {}{}",
        Strong(campaign.name),
        Phrase(mentions or "no channel", *channel_ids[:_CHANNELS_SHOWN]),
        Phrase(" · GM {}", gm) if campaign.gm_id else "",
    )


def delete_or_keep(campaign: Campaign, held: Holdings, *, again: bool = False) -> Screen:
    report = lines_report(
        Phrase("Delete {}?", campaign.name),
        *["Its characters have changed since you were asked, so nothing is deleted yet."] * again,
        Finding("Characters", f"{held.characters:,}"),
        Finding("Owners", f"{held.owners:,}"),
        Phrase(
            "For {} days each owner sees theirs in `/character list`, and can take them out with "
            "`/character move`. The rest are then erased.",
            limits.DAYS_KEPT,
        ),
    )
    buttons = [
        Button("Delete", "campaign-delete", style=ButtonStyle.danger),
        Button("Cancel", "campaign-keep"),
    ]
    state = {"campaign": campaign.id, "held": [held.characters, held.owners]}
    return Screen(report, buttons, state, private=held.any_hidden)


def deleted(gone: Listing) -> Screen:
    report = lines_report(
        Phrase("Deleted: {}", gone.campaign.name),
        "Its channels are back at the server's own table.",
        Phrase("Undo or `/campaign link` brings it back, for {} days.", limits.DAYS_KEPT),
    )
    state = {"campaign": gone.campaign.id, "channels": gone.channel_ids}
    return Screen(report, [Button("Undo", "campaign-back")], state)


def restored(campaign: Campaign) -> Report:
    return lines_report(
        Phrase("{} is back", campaign.name),
        "So are its channels, unless another campaign has taken them.",
    )


def moved(
    made: Sequence[Change], source: Caller, target: Caller, *, undoable: bool = True
) -> Screen:
    renames = [
        Phrase("{} is now {}, as its owner has one of that name there.", old.name, new.name)
        for old, new in ((change.before, change.after) for change in made)
        # One that drops its number on the way back needs no explaining.
        if old and not old.name.startswith(new.name)
    ]
    if more := len(renames[_RENAMES_SHOWN:]):
        renames[_RENAMES_SHOWN:] = [Phrase("{:,} more were numbered likewise.", more)]
    report = lines_report(
        Phrase("Moved to {}", target.table_name),
        Finding(
            "Characters" if made[1:] else "Character", some_names([change.after for change in made])
        ),
        *renames,
    )
    return Screen(
        report,
        [Button("Undo", "move-back")] * undoable,
        {"from": source.space_id, "to": target.space_id, "action": source.action},
        private=any(change.after.hidden for change in made),
        footer="",
    )
