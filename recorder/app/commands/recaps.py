"""Telling a session, or one character's story, and finding what has no story yet."""

from typing import TYPE_CHECKING, Annotated

from exports.writing.output import file_stem
from recorder.app.commands.options import Gm, Open, Output, Paper, Replace, Templates, WantsJson
from recorder.app.outcome import Outcome, Request
from recorder.campaign.history import History, edition_of
from recorder.language import suggestions
from recorder.language.command import command, file_command
from recorder.language.kinds import SESSION, text
from recorder.language.names import sheet_named
from recorder.language.parameters import argument, option, switch
from rules.core.base import Id
from rules.errors import NotUnderstood, Refusal

if TYPE_CHECKING:
    from exports.edition import Edition

Session = Annotated[
    int | None, argument(SESSION.called("SESSION"), "The latest, if none is given.")
]
_WHO = text("WHO", "name").suggesting(lambda cursor: suggestions.sheets(cursor.state))


@file_command(
    "recap",
    "recap 3 -o session-3.html",
    "recap --short -o -",
    "recap --story --gm -o a.md",
    "recap --who kira",
)
def recap(
    request: Request,
    session: Session = None,
    story: Annotated[bool, switch("--story", "As paragraphs, with no dice.")] = False,
    short: Annotated[bool, switch("--short", "As Markdown that fits one Discord message.")] = False,
    who: Annotated[
        str | None, option("--who", _WHO, "One character's story, in all sessions or in one.")
    ] = None,
    own_words: Annotated[
        bool, switch("--own-words", "Only the table's own words, with names and outcomes.")
    ] = False,
    gm: Gm = False,
    paper: Paper = None,
    templates: Templates = None,
    output: Output = None,
    show: Open = False,
    forced: Replace = False,
) -> Outcome:
    """Tell a session as a story: .pdf, .html or .md, by the file's ending.

    With -o -, the Markdown goes to the screen.
    """
    from exports import documents, recaps
    from exports.recap.voice import Style
    from recorder.app.documents import gm_suffix, output_path, renderer_for, whose, writing
    from recorder.campaign.appendix import corrections_by_session

    if story and short:
        raise NotUnderstood("--story and --short are two tellings.", "Give one of them.")
    history = request.campaign.history()
    number, edition = history.session_to_tell(session), edition_of(history, gm=gm)
    renderer = renderer_for(request.handle, templates, paper)
    style, story = Style(renderer.own, own_words), story or (own_words and not short)
    if who is not None:
        character = _character_meant(history, edition, who)
        formats = documents.life_formats(renderer, edition, character, session, style, short=short)
        subject = edition.names[character]
        stem = f"{file_stem(subject)}{f'-session-{session}' if session else ''}"
        stem, what = f"{stem}-{'short' if short else 'story'}", f"story of {subject}"
    else:
        told = recaps.recap(edition, number, corrections_by_session(history) if gm else None, style)
        ending, noun, formats_of = {
            (False, False): ("", "recap", documents.recap_formats),
            (True, False): ("-story", "story", documents.story_formats),
            (False, True): ("-short", "short recap", documents.short_formats),
        }[story, short]
        formats = formats_of(renderer, told)
        stem, what = f"session-{number}{ending}", f"{noun} of session {number}"
    path = output_path(output, f"{file_stem(edition.state.name)}-{stem}{gm_suffix(gm)}", formats)
    what = f"{whose(gm)} {what}"
    return Outcome(follow_ups=[writing(path, what, formats, show=show, forced=forced, gm=gm)])


@command("retell", "retell 2 --json")
def retell(request: Request, session: Session = None, as_json: WantsJson = False) -> Outcome:
    """List the moments that matter and have no story yet. The prompt asks for a few words on each.

    The words are amendments, so a secret entry's stay secret.
    """
    from exports import recaps
    from exports.notebook.previously import last_played
    from exports.recap.untold import untold
    from recorder.answers.retelling import Retelling

    history = request.campaign.history()
    number, edition = history.session_to_tell(session), edition_of(history, gm=True)
    number = number if session else max(1, last_played(edition))
    moments = untold(edition, recaps.recap(edition, number))
    asks = request.actor.channel == "prompt" and not as_json
    report = Retelling(number, moments, asks).or_json(as_json)
    return Outcome([report], to_retell=moments if asks else [])


def _character_meant(history: History, edition: "Edition", typed: str) -> Id:
    who = sheet_named(history.state, typed)
    if who not in history.state.characters:
        raise Refusal("--who tells a character's story.", "`book` tells the whole campaign's.")
    if who not in edition.state.characters:
        name = history.names[who]
        raise Refusal(
            f"{name} is secret, and in no players' document.", "Add --gm for your own copy."
        )
    return who
