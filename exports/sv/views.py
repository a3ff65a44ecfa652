"""This game's views."""

from exports.game_views import GameViews
from exports.sv.live import moment
from exports.sv.profiles import profiles
from exports.sv.reference import reference
from exports.sv.sheets import blanks, sheets
from exports.sv.teller import SvTeller

VIEWS = GameViews(sheets, blanks, profiles, reference, moment, SvTeller())
