"""This game's views."""

from exports.fitd.live import moment
from exports.fitd.profiles import profiles
from exports.fitd.reference import reference
from exports.fitd.sheets import blanks, sheets
from exports.fitd.teller import FitdTeller
from exports.game_views import GameViews

VIEWS = GameViews(sheets, blanks, profiles, reference, moment, FitdTeller())
