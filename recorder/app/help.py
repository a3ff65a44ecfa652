"""`help` and `--help`, for the whole program or for one command."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from recorder.app.commands_table import CATALOG, GRAMMAR
from recorder.app.outcome import Outcome
from recorder.app.reports import CommandHelp, CommandList
from recorder.app.request import Request
from recorder.language.flags import asks_for_help, sort_words
from recorder.language.short_forms.stories import STORY_FLAGS
from recorder.language.words import Word
from rules import names
from rules.core.game import Game
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem


def help_for(request: Request, words: Sequence[Word]) -> Outcome:
    if request.actor.channel == "file":  # Or a note that mentions --help would be lost.
        raise NotUnderstood("A file cannot ask for help.", "If it is text, quote it.")
    if _tells_a_story(request, words):
        flag = next(word.text for word in words if asks_for_help([word]))
        raise NotUnderstood(
            f"This line has a story in it, and also {flag}.",
            f"If that is text, put the story in quotes. For help, type `help {words[0].text}`.",
        )
    topic = [word.text for word in words if not word.flag]
    if words and words[0].text.lower() == "help":
        topic = topic[1:]
    if topic:
        return Outcome([*_pages_on(request, topic)])
    state = _state_if_sound(request)
    sections = {
        heading: {name: CATALOG.load(game, name).summary for name in commands}
        for heading, game, commands in CATALOG.sections(state.game if state else None)
    }
    return Outcome([CommandList(sections)])


def _tells_a_story(request: Request, words: Sequence[Word]) -> bool:
    """Whether a help flag follows free text, which would be lost if help were printed.

    After any words of a line of play, one with a long dash is more likely to be text too.
    """
    before = list(takewhile(lambda word: not asks_for_help([word]), words))
    if any(word.flag in STORY_FLAGS for word in before):
        return True
    is_dashed = not all(word.text.startswith("-") for word in words[len(before) :][:1])
    with suppress(Problem):
        while before:
            call = GRAMMAR.call_of(before, request.handle.state_if_any)
            placed, start = sort_words(call.command, call.words), call.command.signature.text_from
            if call.is_play:
                in_text = start is not None and len(placed.positional) > start
                return in_text or (is_dashed and bool(placed.positional))
            before = placed.inner_line
    return False


def _state_if_sound(request: Request) -> AnyState | None:
    """Help needs no campaign, and no sound one."""
    with suppress(Problem):
        return request.campaign.state
    return None


def _pages_on(request: Request, topic: list[str]) -> Iterator[CommandHelp]:
    state = _state_if_sound(request)
    known = [*([state.game] if state else []), *CATALOG.known_games()]
    every = [(name, name) for game in known for name in CATALOG.first_words(game)]
    rolling = state and names.matches(
        topic[0], [(c.name, c.name) for c in state.characters.values()]
    )
    exact = topic[0].lower() in dict(every)
    first = "roll" if rolling and not exact else _command_named(topic[0], known)
    having = [game for game in known if first in CATALOG.first_words(game)]
    is_shared = first in CATALOG.first_words(None)
    games: Sequence[Game | None] = list({game.engine: game for game in having[::-1]}.values())
    if state and state.game in having:
        games = [state.game]
    elif is_shared:
        games = [None]
    for game in sorted(games, key=lambda game: game.engine if game else ""):
        family = [name for name in CATALOG.names(game) if name.split()[0] == first]
        wanted = " ".join([first, *topic[1:2]]).lower()
        title = game.title if game and not is_shared else ""
        for name in [name for name in family if name.startswith(wanted)] or family:
            yield CommandHelp(title, name, CATALOG.load(game, name))


def _command_named(typed: str, games: Sequence[Game]) -> str:
    """A later command takes no prefix away from an earlier one."""
    releases = [pair for game in games for pair in CATALOG.first_words(game).items()]
    every = [(name, name) for name, _ in releases]
    earlier = [(name, name) for name, release in releases if release == 1]
    is_earlier = typed.lower() not in dict(every) and names.matches(typed, earlier)
    return names.find(typed, earlier if is_earlier else every, "command")
