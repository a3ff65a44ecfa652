"""The `crewlog` program: the shell's command line, and the prompt."""
