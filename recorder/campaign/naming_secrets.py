"""Unless it is forced, a public line of the GM's must not name a secret, or drop one."""

from exports.secrecy.free_text import SecretNames
from exports.secrecy.secrets import without_gm_notes
from exports.secrecy.texts import prose_of, text_of
from exports.secrecy.words import secret_texts
from recorder.campaign.disclosure import has_secrets
from recorder.campaign.file import CampaignFile
from recorder.campaign.players_side import players_side
from recorder.campaign.receipt import Receipt
from recorder.store.entries import Entry
from rules.core.base import Id
from rules.core.naming import new_name_in
from rules.core.secret_values import secret_items, secrets_on
from rules.core.sheets import SetFields
from rules.core.timeline import Beat
from rules.errors import Refusal
from rules.names import is_mentioned, key_of
from rules.wording import quoted, series


class NamesASecret(Refusal):
    """A refusal whose offers are known to work, so they are not tried first."""


def check_tells_no_secret(
    campaign: CampaignFile, receipt: Receipt, line: str, old: Entry | None = None
) -> None:
    """Refuse a public line that names or drops a secret.

    `old` is the line that it amends. Call this while writing, so that raising rolls the entry back.
    """
    entry, after = receipt.entry, receipt.after
    if entry.secret or entry.forced or not has_secrets(after):
        return
    if dropped := _secret_values_dropped(campaign, receipt):
        refusal = NamesASecret(f"That would take away what is secret: {series(dropped)}.")
        refusal.offers = [f"{line} --secret", f"{line} --force"]
        raise refusal
    _check_names_no_secret_item(campaign, receipt, line, old)
    secret = SecretNames(after)
    before = secret.in_text(text_of(old)) if old else []
    suspects = set(secret.in_text(text_of(without_gm_notes(entry)))).difference(before)
    if not suspects:
        return
    _, log = players_side(campaign).around(entry)
    if not suspects <= log.secrets.hidden:  # A secret renaming may be anywhere in the log.
        _, log = players_side(campaign).around(entry, whole=True)
    record, secrets, players = log.record, log.secrets, log.players(watch=entry.line_id)
    shown = next((text_of(beat) for beat in players.beats if beat.line_id == entry.line_id), "")
    seen = (event for event in entry.events if not secrets.covering(event))
    referred = set[Id]().union(*(players.hidden_names.named_by(event, entry) for event in seen))
    renamed = {thing: e.line_id for e in record.timeline if e.secret for thing in _renamed_in(e)}
    suspects &= {*secrets.hidden, *renamed}
    told = sorted(suspects & {*secret.in_text(shown), *referred})
    if named := secret.unknown_to(players.watched, told):
        names, first = after.names(), named[0]
        listed = series(names[thing] for thing in named)
        refusal = NamesASecret(f"The players would read that, and it names a secret: {listed}.")
        what = quoted(key_of(names[first])) if first in secrets.hidden else renamed[first]
        refusal.offers = [f"{line} --secret", f"reveal {what}", f"{line} --force"]
        raise refusal


def _check_names_no_secret_item(
    campaign: CampaignFile, receipt: Receipt, line: str, old: Entry | None
) -> None:
    entry, prose = receipt.entry, prose_of(without_gm_notes(receipt.entry))
    items = secret_items(receipt.after) if prose else ()
    before = prose_of(old) if old else ""
    # A public rename may use a name that is also in a secret friendship, so allow the new name.
    before += "".join(f"\n{name}" for _, name in filter(None, map(new_name_in, entry.events)))
    named = [one for one in items if is_mentioned(one, prose) and not is_mentioned(one, before)]
    if not named:
        return
    _, log = players_side(campaign).around(entry, whole=True)
    record, beats = log.record, log.players().beats
    shown = next((prose_of(beat) for beat in beats if beat.line_id == entry.line_id), "")
    known = "\n".join(text_of(beat) for beat in beats if beat.line_id != entry.line_id)
    for name in (one for one in named if is_mentioned(one, shown) and not is_mentioned(one, known)):
        line_ids = [at for text, at in secret_texts(record.timeline) if is_mentioned(name, text)]
        refusal = NamesASecret(f"The players would read that, and it names a secret: {name}.")
        reveal = (f"reveal {line_id}" for line_id in line_ids[:1])
        refusal.offers = [f"{line} --secret", *reveal, f"{line} --force"]
        raise refusal


def _renamed_in(entry: Beat) -> set[Id]:
    return {renamed[0] for event in entry.events if (renamed := new_name_in(event))}


def _secret_values_dropped(campaign: CampaignFile, receipt: Receipt) -> list[str]:
    """The secret values that the line removes with `-=`. No other edit removes them."""
    before, after, dropped = receipt.before, receipt.after, list[str]()
    if receipt.entry.op != "play" or not before.touched_in_secret:
        return dropped
    for step in campaign.log.codec.intent(receipt.entry).parts():
        if isinstance(step, SetFields) and any(edit.sign == "-=" for edit in step.edits):
            old, new = (list(secrets_on(s, s.sheet(step.who))) for s in (before, after))
            dropped += (text for text in old if text not in new)
    return dropped
