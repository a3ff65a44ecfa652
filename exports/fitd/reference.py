"""The reference card, from the same words and numbers that the rules play by."""

from msgspec import structs

from exports.views import View, rules_view
from rules.dice import OUTCOMES
from rules.fitd import terms
from rules.fitd.engine import RULES
from rules.fitd.game import FitdGame
from rules.fitd.glossary import glossary
from rules.fitd.jobs import OPENINGS
from rules.fitd.pools import pool_chances
from rules.fitd.state import FitdState
from rules.wording import series, titled

_FACES = {"failure": "1–3", "partial": "4–5", "success": "6", "critical": "6, 6"}


def reference(state: FitdState) -> View:
    house, game = state.house, state.game
    usual = state.readings(RULES.state_of(game).house, state.names())
    return dict(
        template="fitd/reference.html.j2",
        house=structs.asdict(house),
        changed=[
            f"{rule} = {', '.join(value) if isinstance(value, tuple) else value}"
            for rule, value in state.readings(house, state.names()).items()
            if value != usual.get(rule)
        ],
        titles={name: titled(name) for name in (*house.traumas, *house.playbooks, *house.ships)},
        glossary=glossary(game),
        attributes=dict(game.actions_by_attribute),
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
        plans=[plan.replace("_", " ") for plan in game.plans],
        push_stress=terms.PUSH_STRESS,
        assist_stress=terms.ASSIST_STRESS,
        warship=game.past_the_table[:1].lower() + game.past_the_table[1:],
        game=_terms(game),
        credit=game.credit,
        examples={
            "action": _second(list(game.actions)),
            "attribute": _second(list(game.attributes)),
        },
        entanglements_by=game.entanglements,
        prices=series((price_of(state, excess) for excess in game.excesses), "or"),
        cooling=game.say("{Cool_down}"),
        trains_once=game.trains_once,
        mastery=game.mastery,
        lucky=titled(game.lucky_playbook),
        ship_systems=list(game.ship_systems),
        cohort_harm=list(terms.COHORT_HARM.values()),
        **rules_view(state),
    )


def _second(words: list[str]) -> str:
    return words[1 % len(words)]


def price_of(state: FitdState, excess: str) -> str:
    amount = state.house.overindulge.get(excess)
    return {
        "stash": f"lose {amount} stash",
        "debt": f"add {amount} debt",
        "heat": f"take {amount} heat",
        "vanish": "vanish for weeks"
        + (" (and come back healed)" if state.game.vanishing_heals else ""),
        "entanglement": "roll another entanglement",
        "purveyor": "lose your purveyor",
    }[excess]


def _terms(game: FitdGame) -> View:
    parts = ("gambits", "ship", "debt", "rep", "cohorts", "prison", "places", "healers")
    return {
        **{term: game.terms[term] for term in ("money", "job", "jobs", "a_job")},
        "vehicle": game.vehicle,
        "quality": game.quality,
        "place": game.region_field,
        "healer": game.healer.title(),
        "has": {part: game.has(part) for part in parts},
    }
