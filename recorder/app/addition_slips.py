"""Noticing that words added to a line have probably not done what was meant."""

from collections.abc import Sequence

from recorder.language.dice_words import is_count
from recorder.language.short_forms.stories import STORY_FLAGS
from recorder.language.words import SortedWords, Word, as_line
from recorder.store.entries import Entry
from rules.core.rolls import Thrown, throws_in
from rules.dice import MAIN_SLOT

_FAR_BACK = 8


def slip_in(
    old: Entry,
    new: Entry,
    added: Sequence[Word],
    fitted: SortedWords,
    passed_over: int | None,
    *,
    skipped: bool,
) -> tuple[str, str] | None:
    """The start of a warning, and any line to type after `undo`."""
    went_to = f"That went to #{old.place}, the latest line that it fits."
    if passed_over:
        return f"{went_to} For #{passed_over},", f"also --on {passed_over} {as_line(added)}"
    if story := _story_cut_short(added, fitted):
        why = "Only the first word after -m was taken as the story. For all of them,"
        return why, f"also --on {old.place} -m {as_line([story])}"
    if fitted.flags and (lost := _dice_lost(old, new)):
        return f"The pool did not grow, so that die took the place of {lost}. To keep those,", ""
    return (f"{went_to} To take it back,", "") if skipped else None


def is_past_a_roll(entry: Entry, recent: Sequence[Entry]) -> bool:
    """Whether it is a roll, and a later roll or many later lines were passed over to reach it."""
    later = [other for other in recent if other.place > entry.place]
    return _is_a_roll(entry) and (len(later) >= _FAR_BACK or any(map(_is_a_roll, later)))


def told_on(story: str, more: str) -> str:
    return f"{story}{' ' if story[-1] in '.!?' else '; '}{more}" if story else more


def _is_a_roll(entry: Entry) -> bool:
    return any(isinstance(event, Thrown) and not event.follows for event in entry.events)


def _dice_lost(old: Entry, new: Entry) -> str:
    was, now = (throws_in(entry.events).get(MAIN_SLOT) for entry in (old, new))
    is_lost = was and now and now.source == "called" and was.source == "typed"
    return " ".join(map(str, was.faces)) if was and is_lost else ""


def _story_cut_short(added: Sequence[Word], fitted: SortedWords) -> Word | None:
    """The whole of the story, if the long form took `-m Very desperate` as a story and a term."""
    taken, story = dict(fitted.flags).get("--message"), added[1:]
    if not (taken and added[0].flag in STORY_FLAGS and story[1:] and taken == story[0]):
        return None
    is_plain = not any(word.quoted or word.flag or is_count(word) for word in story)
    return Word.of(as_line(story)) if is_plain else None
