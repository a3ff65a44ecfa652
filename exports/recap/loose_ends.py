"""What is left for next time."""

from collections.abc import Container, Iterator
from typing import Any

from exports.recap.facts import marked
from exports.recap.fragments import as_a_thread
from exports.recap.model import LooseEnd
from exports.recap.people import People
from exports.recap.prose import as_a_sentence
from exports.recap.teller import Teller
from exports.recap.voice import Voice
from exports.secrecy.secrets import Secrets
from rules.core.base import Id
from rules.core.state import AnyState
from rules.wording import count, ended

_MOST_THREADS = 6


def loose_ends(
    teller: Teller[Any],
    state: AnyState,
    people: People,
    voice: Voice,
    secrets: Secrets,
    unknown: Container[Id] = (),
    outlived: Container[Id] = (),
) -> Iterator[LooseEnd]:
    """The latest threads come first.

    `unknown` has the things that were revealed only later, and `outlived` the clocks of a job that
    is over.
    """
    names = people.called
    threads = [thread for thread in reversed(state.open_threads()) if thread not in unknown]
    for thread in threads[:_MOST_THREADS]:
        text = as_a_sentence(as_a_thread(people.with_capitals(names[thread])))
        text = marked(text, secret=thread in secrets.hidden)
        yield LooseEnd("Thread", text, is_story=True, words=text)
    if older := len(threads[_MOST_THREADS:]):
        yield LooseEnd("Threads", ended(voice.say("hanging.older", threads=count(older, "more"))))
    for end in teller.loose_ends(state, names, voice):
        yield LooseEnd(end.kind, ended(end.text), end.is_story, end.words)
    for key, clock in state.clocks.items():
        if clock.is_near_full and key not in unknown:
            ticks = count(clock.size - clock.ticks, "tick")
            which = "hanging.full_clock" if clock.full else "hanging.clock"
            texts = (
                ended(voice.say(which, clock=names[key], ticks=ticks)),
                f"{names[key]} {clock.ticks}/{clock.size}",
            )
            is_secret = key in secrets.hidden or key in secrets.name_only
            text, words = (marked(one, secret=is_secret) for one in texts)
            yield LooseEnd("Clock", text, not (clock.full or key in outlived), words)
