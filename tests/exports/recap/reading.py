"""Reading a recap back, for the tests."""


def told(table, *flags):
    return table.play(" ".join(["recap", *map(str, flags), "-o -"]))


def story(table, *flags):
    """The paragraphs of the story, without its frame."""
    blocks = told(table, *flags, "--story").strip().split("\n\n")[2:]
    return [block for block in blocks if not block.startswith(("#", "**", "- "))]
