"""The commands of Scum and Villainy."""

from recorder.cli.catalog import section

COMMANDS = section(
    rolls="roll, paid",
    groups="group",
    fortune="fortune",
    flashbacks="flashback",
    consequences="harm, consequence, complication, resist, protect, armor, heal",
    tracks="stress, trauma, xp, advance, gambit, cred, stash, debt, heat, wanted",
    kit="ability, load, carry",
    jobs="job start, plan, engagement, job end, payoff, upkeep, upkeep skip, damage, entanglement",
    downtime="downtime, overindulge",
    factions="faction new, faction status, faction clock",
)
