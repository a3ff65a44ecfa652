"""This game's views."""

from exports.game_views import GameViews
from exports.pbta.live import moment
from exports.pbta.profiles import profiles
from exports.pbta.reference import reference
from exports.pbta.sheets import blanks, sheets
from exports.pbta.teller import PbtaTeller

VIEWS = GameViews(sheets, blanks, profiles, reference, moment, PbtaTeller())
