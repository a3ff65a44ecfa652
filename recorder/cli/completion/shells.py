"""Tab in bash, zsh and fish. Each script hands its line to `crewlog --complete SHELL LINE`."""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress

from recorder.cli.completion.lines import complete
from recorder.cli.completion.paths import path_suggestions
from recorder.cli.completion.suggestions import Suggestion, fitting, plain
from recorder.cli.desk import Desk
from recorder.cli.terminal import harmless
from recorder.cli.words import from_shell
from rules.errors import Problem

SCRIPTS = {
    "bash": """\
# In ~/.bashrc: eval "$(crewlog completion bash)"
_crewlog() {
    local word
    COMPREPLY=()
    while IFS= read -r word; do
        COMPREPLY+=("$word")
    done < <(command crewlog --complete bash "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)
}
complete -o nospace -F _crewlog crewlog
""",
    "zsh": """\
# In ~/.zshrc: eval "$(crewlog completion zsh)"
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
_crewlog() {
    local row line="${(j: :)words[1,CURRENT-1]} $QIPREFIX$PREFIX"
    local -a whole shown open
    for row in ${(f)"$(command crewlog --complete zsh "$line" 2>/dev/null)"}; do
        case ${row%%$'\\t'*} in
            (*[=/]) open+=("${row%%$'\\t'*}") ;;
            (*) whole+=("${row%%$'\\t'*}"); shown+=("${row/$'\\t'/  }") ;;
        esac
    done
    compadd -U -l -d shown -a whole
    compadd -U -S '' -a open
    (( $#whole + $#open ))
}
compdef _crewlog crewlog
""",
    "fish": """\
# In ~/.config/fish/config.fish: crewlog completion fish | source
complete -c crewlog -f -k -a '(command crewlog --complete fish (commandline -cp) 2>/dev/null)'
""",
}
_CURSOR = "\0"


def say_completions(desk: Desk, arguments: Sequence[str]) -> None:
    """It never complains: whatever is wrong, the command will say so when it is run."""
    shell, line, replaced = [*arguments, "", "", ""][:3]
    words, in_quotes = _split(line)
    *before, typed = words[1:] or [""]
    desk.notices = desk.notices._replace(waiting=_give_up)
    with suppress(Problem):
        found = _suggestions(desk, before, typed)
        for one in found:
            if shell == "bash":
                desk.out.write(_for_bash(one, typed, replaced, in_quotes, alone=len(found) == 1))
            else:
                desk.out.write(f"{one.text}\t{harmless(one.about)}\n")


def _give_up(notice: str) -> None:
    """Tab must not hang on a campaign that another program holds."""
    raise Problem(notice)


def _suggestions(desk: Desk, before: list[str], typed: str) -> list[Suggestion]:
    match before:
        case [] if typed.startswith("-"):
            return fitting(typed, plain(("--campaign", "--help", "--version")))
        case ["--campaign"]:
            return fitting(typed, path_suggestions(typed))
        case ["--campaign", path, *rest]:
            desk.named, before = path, rest
        case [joined, *rest] if joined.startswith("--campaign="):
            desk.named, before = joined.partition("=")[2], rest
    state = None
    with suppress(Problem):
        state = desk.campaign.state
    return complete(from_shell(before), typed, state)


def _split(line: str) -> tuple[list[str], bool]:
    """The words, the last being the one at the cursor; and whether a quote is open there."""
    for closing in ("", '"', "'"):
        with suppress(ValueError):
            *words, last = shlex.split(line + _CURSOR + closing)
            return [*words, last.removesuffix(_CURSOR)], bool(closing)
    return [], False


def _for_bash(one: Suggestion, typed: str, replaced: str, in_quotes: bool, *, alone: bool) -> str:
    """Bash inserts the text as it is, and only in place of what follows the last = or colon."""
    kept = len(typed) - len(replaced if in_quotes else re.sub(r"\\(.)", r"\1", replaced))
    text = one.text[max(0, kept) :]
    if in_quotes:
        # No one escape is right within both kinds of quote.
        return "" if re.search(r"[$`\\!\"']", text) else f"{text}\n"
    escaped = re.sub(r"([^\w@%+=:,./~-])", r"\\\1", text)
    return escaped + " " * (alone and not one.goes_on) + "\n"
