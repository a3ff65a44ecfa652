"""Blades with invented playbooks, so that the guide has a list to offer at every step."""

from rules.gamefiles.reading import shipped_text

_PLAYBOOKS = """
[playbooks.wick]
about = "A climber of lamp posts"
actions = { prowl = 2, finesse = 1 }
items = { "Long pole" = 2 }
friends = ["Ama, a chandler", "Osk, a night watchman", "Pell, a moth seller"]
abilities."Head for Heights" = "No drop ever makes you dizzy, however far it is."
abilities."Snuffer" = "You can put out any flame that you can see, with a word."

[playbooks.bellows]
about = "A keeper of furnaces"
actions = { wreck = 2, tinker = 1 }
friends = ["Dorn, a stoker", "Ilse, a coal merchant"]
abilities."Thick Skin" = "Heat that would blister others only warms you a little."
abilities."Deep Breath" = "You can go a whole scene in smoke without coughing."

[crews.rounds]
about = "Keepers of a street's lamps"
contacts = ["Quill, a clerk", "Mab, an oil seller"]
abilities."Known Faces" = "Nobody wonders why you are out at night on your own round."
"""


def lamplighters(open_table, first_lines="", last_lines=""):
    table = open_table()
    path = table.path.with_name("lamplighters.toml")
    path.write_text(first_lines + shipped_text("blades") + _PLAYBOOKS + last_lines, "utf-8")
    table.play("new Test --game lamplighters.toml")
    table.hurry()
    return table
