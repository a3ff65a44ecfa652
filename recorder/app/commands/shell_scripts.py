"""The scripts for Tab in a shell. Each hands its line to `crewlog --complete SHELL LINE`."""

from typing import Annotated

from recorder.answers.report import Reference
from recorder.app.outcome import Outcome, Request
from recorder.language.command import file_command
from recorder.language.kinds import one_of
from recorder.language.parameters import argument
from recorder.text.blocks import Verbatim
from rules import names

_SCRIPTS = {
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


_SHELL = one_of("shell", tuple(_SCRIPTS))


@file_command("completion bash", "completion zsh", "completion fish")
def completion(request: Request, shell: Annotated[str, argument(_SHELL)]) -> Outcome:
    """Print the script that makes Tab complete names and flags in your shell.

    Put its line in the shell's start-up file. For bash: eval "$(crewlog completion bash)".
    For zsh, the same with zsh. For fish: crewlog completion fish | source.
    """
    return Outcome([Reference([Verbatim(_SCRIPTS[names.choose(shell, _SCRIPTS, "shell")])])])
