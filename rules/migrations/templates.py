"""The copies of the templates that earlier releases wrote, which have no stamp."""

UNEDITED = frozenset(
    """
    03c5b045f815 0c2461a8ce42 0d5664e1f700 10fe2bc9383f 122669f09050 1457bb0244aa 17e436a9952b
    1cedd1c821c9 1f0b3e510d07 2374a8a26213 2915cd8108b5 2a888ad2bb7b 2c5cb76a061d 33c5f90eee51
    3581dd922519 35a0b2c5cd33 36fb642b8cc0 3b82b147f07b 3c32326423bd 416ae8b16554 4993f33dca5f
    4f58f03ad978 555988752998 5bfd84a37fb2 6549c98acff5 69157f4319bb 6ce8cccd64e0 70151337c3bb
    757c988e284a 7c5fa062c24c 7d4a44da5bb1 7daf27ae63c4 8286df73a830 8889b0443231 8ae4fe33f53f
    8b6b05b5830c 8ce25f3616e9 906b3a75a55a 9479882fc857 957a2c1f6e26 97a2380e7b5f 9c56af36274a
    9d92cd531847 9f1ded19df72 a47fbf3060ef a53f07d236ae a937360cac07 aafebe7c9738 ad91d57af120
    ae71706d16ea b6e37d950d57 b74cfef43eff b868433e6348 bc5cf09f4e51 bde93309cfe0 c3c68470d86c
    d0b0257f1921 d0fa5111fcea d51f1f5f6316 d800fb9a04b3 d8a8853d4077 d9937f2addc2 da5febd8d1b7
    e39328c2016f e534279f53fc eb7459868ffb f1f6a54eabd8 fe54ba5d8dc1
    """.split()  # noqa: SIM905
)
"""The digest of each template as it was written, to tell that a copy is unedited."""

RESHAPED = (
    *("sheet.html.j2", "boxes.html.j2", "sheet.css", "fitd/reference.html.j2"),
    "pbta/reference.html.j2",
)
"""An unstamped copy of one of these cannot print today's data."""


DROPPED = (
    *("sv", "squad", "own.html.j2", "own.css", "aids.css", "columns.css", "columns.html.j2"),
    *("fitd/character.html.j2", "fitd/crew.html.j2", "fitd/clocks.html.j2"),
    *("pbta/character.html.j2", "pbta/roster.html.j2", "pbta/clocks.html.j2"),
)
"""Files and folders that no document reads any longer."""
