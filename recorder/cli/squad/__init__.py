"""The commands of the squad game."""

from recorder.cli.catalog import section

COMMANDS = section(
    rolls="roll",
    picks="choose",
    damage="damage",
    tracks="wound, heal, forward, bitcreds, armour, shield, points, grit",
    kit="contact, weapon, jam, reload",
    moves="moves, moves load",
)
