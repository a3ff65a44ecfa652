"""`help`, `?` and `--help`: for the whole program, for the campaign's game, or for one command."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from recorder.answers.help import CommandHelp, CommandList, CommandsFound, GameHelp
from recorder.answers.report import Report
from recorder.app.commands_table import CATALOG, PARSER
from recorder.app.hints.topics import Found, commands_about, commands_called, commands_named
from recorder.app.outcome import Outcome, Request
from recorder.language import names
from recorder.language.attempts import Attempt
from recorder.language.command import Command
from recorder.language.known import nearest
from recorder.language.words import Word, asks_for_help
from rules.core.game import Game
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem, Refusal, UnknownName
from rules.wording import capital, series, shortened

_MOST_PAGES = 4
_WIDEST_SAMPLE = 40
_SAMPLES = {
    "roll": "roll",
    "harm": "deal harm",
    "resist": "resist it",
    "choose": "answer a list of picks",
    "damage": "roll damage",
    "stress": "take stress",
    "harm track": "deal harm",
    "tick": "tick a clock",
    "note": "write a line of story",
    "amend": "change a part of an entry",
    "undo": "strike the latest entry",
    "next": "see what is due",
}
"""The commands whose examples head a game's help, by their names in the vocabulary."""


def is_for_help(words: Sequence[Word]) -> bool:
    return asks_for_help(words) or _starts_with_help(words)


def _starts_with_help(words: Sequence[Word]) -> bool:
    return bool(words) and words[0].text.lower() in ("help", "?") and not words[0].quoted


def help_for(request: Request, words: Sequence[Word]) -> Outcome:
    if request.actor.channel == "file":  # Otherwise a note that mentions --help would be lost.
        raise NotUnderstood("A file cannot ask for help.", "If it is text, quote it.")
    state, asked = _state_if_sound(request), _starts_with_help(words)
    if not asked and _tells_a_story(words, state):
        flag = next(word.text for word in words if asks_for_help([word]))
        raise NotUnderstood(
            f"This line has a story in it, and also {flag}.",
            f"If that is text, put the story in quotes. For help, type `help {words[0].text}`.",
        )
    topic = [word for word in words[asked:] if not asks_for_help([word])]
    text = " ".join(word.text for word in topic)
    if text.lower() == "all" or not (topic or state):
        return Outcome([_every_command(state)])
    if state and not topic:
        return Outcome([_at_a_glance(state.game)])
    return Outcome(list(_in_a_game(topic, text, state) if state else _in_any_game(text)))


def _state_if_sound(request: Request) -> AnyState | None:
    """The campaign's state, or None if it is missing or damaged. Help works without it."""
    with suppress(Problem):
        return request.campaign.state
    return None


def _read(words: Sequence[Word], state: AnyState | None) -> Attempt | None:
    with suppress(Problem):
        return PARSER.best(words, lambda: state) if state else None
    return None


def _tells_a_story(words: Sequence[Word], state: AnyState | None) -> bool:
    """Whether a help flag follows free text, which would be lost if help were printed.

    A help flag typed with a long dash after a line of play's values also counts as text.
    """
    before = list(takewhile(lambda word: not asks_for_help([word]), words))
    if any(word.text in ("-m", "--message") and not word.quoted for word in before):
        return True
    is_dashed = not words[len(before)].text.startswith("-")
    while best := _read(before, state):
        scan = best.scan
        if scan.is_play:
            texts = (p.slot.kind for p in scan.pieces if p.slot and p.role in ("text", "story"))
            has_text = any(kind and kind.shape == "prose" for kind in texts)
            has_a_colon = any(token.kind == "colon" for token in scan.tokens)
            return has_text or has_a_colon or (is_dashed and any(scan.filled.values()))
        inner = scan.signature.inner_line
        before = (inner and scan.value(inner.name)) or []
    return False


def _every_command(state: AnyState | None) -> CommandList:
    sections = CATALOG.sections(state.game if state else None)
    return CommandList(
        {
            heading: {name: CATALOG.of(game).load(name).summary for name in commands}
            for heading, game, commands in sections
        }
    )


def _at_a_glance(game: Game) -> GameHelp:
    table = CATALOG.of(game)
    samples = {
        _short_example(table.load(row.name)): meaning
        for key, meaning in _SAMPLES.items()
        for row in [row for row in table.rows.values() if key in (row.name, row.key)][:1]
        if row.needs != "ship"
    }
    *shared, (_, _, own) = CATALOG.sections(game)
    sections = {"Play": own} | {heading: commands for heading, _, commands in shared}
    first_words = {
        heading: list(dict.fromkeys(name.split()[0] for name in commands))
        for heading, commands in sections.items()
    }
    return GameHelp(capital(game.title), samples, first_words)


def _short_example(command: Command) -> str:
    return min(command.examples, key=lambda example: len(example) > _WIDEST_SAMPLE)


def _in_a_game(topic: Sequence[Word], text: str, state: AnyState) -> Iterator[Report]:
    table = CATALOG.of(state.game)
    found = commands_named(table, text)
    best = None if found else _read(topic, state)
    if best and names.character_at(best.scan, 0):
        found = {best.scan.name if best.scan.has_its_verb else "roll": None}
    found = found or commands_called(table, text, state)
    others = [
        game.title
        for game in CATALOG.first_games()
        if not found and commands_named(CATALOG.of(game), text)
    ]
    if others:
        raise Refusal(
            f"`{text.split()[0]}` is a command of {series(others)},"
            f" and this campaign plays {state.game.title}.",
            "`help` lists this game's own.",
        )
    if not (found := found or commands_about(table, text)):
        raise _unknown(text, [state.game])
    is_shared = all(name in CATALOG.of(None).rows for name in found)
    return _pages(text, found, state.game, "" if is_shared else state.game.title)


def _in_any_game(text: str) -> Iterator[Report]:
    """Help outside a campaign: answer for one game of each engine that has the command."""
    shared, games = CATALOG.of(None), CATALOG.known_games()
    for find in (commands_named, commands_called, commands_about):
        having = [(game, found) for game in games if (found := find(CATALOG.of(game), text))]
        exact = [(game, found) for game, found in having if text in found]
        by_engine = {game.engine: (game, found) for game, found in reversed([*exact, *having])}
        if having and all(name in shared.rows for _, found in having for name in found):
            yield from _pages(text, having[0][1], None, "")
        else:
            for _, (game, found) in sorted(by_engine.items()):
                yield from _pages(text, found, game, game.title)
        if having:
            return
    raise _unknown(text, games)


def _pages(text: str, found: Found, game: Game | None, title: str) -> Iterator[Report]:
    """A help page for each command found, or else one list of them.

    The list is used for many commands, or for several if the words matched a slot of any.
    """
    table = CATALOG.of(game)
    if len(found) <= _MOST_PAGES and (len(found) == 1 or not any(found.values())):
        return (CommandHelp(title, name, table.load(name)) for name in found)
    rows = [(name, table.load(name), slot) for name, slot in found.items()]
    return iter([CommandsFound(title, text, rows)])


def _unknown(text: str, games: Sequence[Game]) -> Problem:
    every = (word for game in games for word in CATALOG.of(game).first_words)
    shown = shortened(text, 60)
    message, hint = f'There is no command called "{shown}".', "`help` lists the commands."
    problem = UnknownName(message, hint, kind="command", name=shown)
    problem.offers = [f"help {word}" for word in nearest(text.lower(), every)[:3]]
    return problem
