"""This game's views."""

from exports.game_views import GameViews
from exports.squad.live import moment
from exports.squad.profiles import profiles
from exports.squad.reference import reference
from exports.squad.sheets import blanks, sheets
from exports.squad.teller import SquadTeller

VIEWS = GameViews(sheets, blanks, profiles, reference, moment, SquadTeller())
