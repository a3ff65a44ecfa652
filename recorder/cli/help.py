"""`--help`, for the whole program or for one command."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from recorder.cli import catalog
from recorder.cli.desk import Desk
from recorder.cli.flags import asks_for_help, sort_words
from recorder.cli.grammar import call_of
from recorder.cli.terminal import Span, padded
from recorder.cli.words import Word
from rules import names
from rules.errors import NotUnderstood, Problem
from rules.titles import TITLES

_WIDEST = 100
_OPENING = """\
Usage: crewlog [--campaign FILE] COMMAND [WORDS]...

  Record a tabletop session one short line at a time, and print its sheets and recap.
  A character's name starts a roll, and names can be cut short.

Examples:
  crewlog new "The Long Haul" --game sv
  crewlog add Kira playbook=pilot hack=1
  crewlog kira hack desperate push 6 4 -m "Splices the lock"
  crewlog undo
  crewlog roll --help

Options:
  --campaign FILE  Else $CREWLOG_CAMPAIGN, else the *.crewlog in this folder or above.
  --version        Show the version.
"""


def say_help(desk: Desk, words: Sequence[Word]) -> None:
    if _tells_a_story(desk, words):
        flag = next(word.text for word in words if asks_for_help([word]))
        raise NotUnderstood(
            f"This line has a story in it, and also {flag}.",
            f"If that is text, put the story in quotes. For help, type `help {words[0].text}`.",
        )
    topic = [word.text for word in words if not word.flag]
    if words and words[0].text.lower() == "help":
        topic = topic[1:]
    if topic:
        _say_topic(desk, topic)
        return
    desk.out.write(_OPENING)
    for heading, game, commands in catalog.sections():
        desk.out.say()
        desk.out.say(Span(f"{heading}:", "strong"))
        for name in commands:
            desk.out.say(padded(name, 17), catalog.load(game, name).summary, indent=2, hang=17)


def _tells_a_story(desk: Desk, words: Sequence[Word]) -> bool:
    """Whether a help flag follows free text, which would be lost if help were printed.

    After any words of a line of play, one with a long dash is more likely to be text too.
    """
    before = list(takewhile(lambda word: not asks_for_help([word]), words))
    if any(word.flag in ("m", "message") for word in before):
        return True
    is_dashed = not all(word.text.startswith("-") for word in words[len(before) :][:1])
    with suppress(Problem):
        while before:
            call = call_of(before, desk.state_if_any)
            placed, start = sort_words(call.command, call.words), call.command.prose_from
            if call.command.is_order:
                in_prose = start is not None and len(placed.positional) > start
                return in_prose or (is_dashed and bool(placed.positional))
            before = placed.inner_line
    return False


def _say_topic(desk: Desk, topic: list[str]) -> None:
    state = None
    with suppress(Problem):  # Help needs no campaign, and no sound one.
        state = desk.campaign.state
    every = [(name, name) for game in TITLES for name in catalog.first_words(game)]
    rolling = state and names.matches(
        topic[0], [(c.name, c.name) for c in state.characters.values()]
    )
    exact = topic[0].lower() in dict(every)
    first = "roll" if rolling and not exact else names.find(topic[0], every, "command")
    games: Sequence[str | None] = catalog.games_with(first)
    if first in catalog.first_words(None):
        games = [None]
    elif state and state.GAME in games:
        games = [state.GAME]
    for game in games:
        family = [name for name in catalog.modules_for(game) if name.split()[0] == first]
        wanted = " ".join([first, *topic[1:2]]).lower()
        for name in [name for name in family if name.startswith(wanted)] or family:
            if game:
                desk.out.say(Span(f"In {TITLES[game]}:", "strong"))
            desk.out.write(catalog.load(game, name).help(name, min(desk.out.width, _WIDEST)))
            desk.out.write("\n\n")
