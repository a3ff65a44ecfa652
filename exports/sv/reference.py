"""The reference card, from the same words and numbers that the rules play by."""

from msgspec import structs

from exports.sheets import View, page
from rules.dice import OUTCOMES
from rules.sv import terms
from rules.sv.aftermath import WARSHIP
from rules.sv.game import GAME
from rules.sv.glossary import glossary
from rules.sv.jobs import OPENINGS
from rules.sv.pools import pool_chances
from rules.sv.state import SvState
from rules.wording import titled

_FACES = {"failure": "1–3", "partial": "4–5", "success": "6", "critical": "6, 6"}


def reference(state: SvState) -> View:
    house = state.house
    usual = GAME.default_state().house.readings(state.names())
    return page(
        "sv/reference",
        "reference",
        "Reference",
        house=structs.asdict(house),
        changed=[
            f"{rule} = {', '.join(value) if isinstance(value, tuple) else value}"
            for rule, value in house.readings(state.names()).items()
            if value != usual.get(rule)
        ],
        titles={name: titled(name) for name in (*house.traumas, *house.playbooks, *house.ships)},
        glossary=glossary(),
        attributes=terms.ATTRIBUTES,
        bands=[
            {
                "faces": _FACES[outcome],
                "outcome": outcome,
                "fortune": terms.FORTUNES[outcome],
                "ticks": house.ticks[outcome],
                "asset": f"{house.asset[outcome]:+}".replace("-", "−"),
                "opening": OPENINGS[outcome],
                "odds": [f"{float(pool_chances(size)[outcome]):.0%}" for size in range(6)],
            }
            for outcome in OUTCOMES
        ],
        positions=[
            {
                "name": position,
                "partial": terms.GM_CHOICES[position, "partial"],
                "failure": terms.GM_CHOICES[position, "failure"],
            }
            for position in reversed(terms.POSITIONS)
        ],
        effects=terms.EFFECT_TICKS,
        complications=[
            {"name": g, "ticks": terms.COMPLICATION_TICKS[g], "heat": terms.COMPLICATION_HEAT[g]}
            for g in terms.GRADES
        ],
        harm=[
            {"level": level, "name": name, "penalty": house.harm_penalties().get(level, "")}
            for level, name in terms.HARM_LEVELS.items()
        ],
        flashbacks=[f"{stress} if {word}" for stress, word in terms.FLASHBACK_COSTS.items()],
        plans=terms.PLANS,
        push_stress=terms.PUSH_STRESS,
        assist_stress=terms.ASSIST_STRESS,
        warship=WARSHIP.lower(),
    )
