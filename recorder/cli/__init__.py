"""One grammar for the shell, the prompt and files of lines."""
