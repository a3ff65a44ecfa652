"""This game, as the printer sees it."""

from exports.press import Press
from exports.sv.reference import reference
from exports.sv.sheets import blanks, sheets
from exports.sv.teller import SvTeller

PRESS = Press(sheets, blanks, reference, SvTeller())
