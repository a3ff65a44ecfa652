"""This game, as the printer sees it."""

from exports.press import Press
from exports.squad.reference import reference
from exports.squad.sheets import blanks, sheets
from exports.squad.teller import SquadTeller

PRESS = Press(sheets, blanks, reference, SquadTeller())
