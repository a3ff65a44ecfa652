"""`crewlog play`: the prompt. Only `editor`, `keys` and `recall` import prompt_toolkit."""
