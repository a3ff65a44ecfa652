"""Invented play that mixes secret and public lines with every correction.

Each secret text is a word of its own, such as Q12zz. A public line only ever types its start,
so "zz" in a players' output is a leak.
"""

import re

from rules.errors import Problem
from tests.invented import CAST, in_terms_of, of_its_engine, some_lines

SECRET_WORD = re.compile(r"q\d+zz", re.IGNORECASE)

# {new} is a fresh secret text, and {old} the start of an earlier one.
_SHARED_SECRETS = [
    "add {new} --npc --secret notes={new} -m {new}",
    "add {new} --secret look={new}",
    "add {new} secret=yes",
    "clock new {new} 4 --secret -m {new}",
    "note {new} --secret",
    "scene {new} --secret",
    "session start {new} --secret",
    "session summary {new} --secret",
    "set {who} notes={new} --secret",
    "set crew name={new} notes={new} --secret",
    "rename {who} {new} --secret",
    "rename alarm {new} --secret",
    "rename campaign {new} --secret",
    "rename {old} {new} --secret",
    "tick vault --secret -m {new}",
    "tick vault alarm 1 secret: {new}",
    "set {who} gm_notes={new}",
    "set {who} gm_notes={new} -m {new}",
    "set crew look=Grey gm_notes+={new}",
    "{who} gm_notes {new}: {new} look {new}",
    "npc Marl role=Fence gm_notes={new} {new}",
    "thread Who is {who}? gm_notes={new}",
    "thread {new} --secret",
    "place {new} kind={new} --secret",
    "place Dock gm_notes={new}",
    "set {who} notes+={new} where={new} --secret",
    "clock new {new} 4 --owner {old} --secret",
    "rename marl {new} --secret",
]
_SECRETS = {
    "sv": [
        "ability {who} {new} {new} --dice 1 --for hack --for prowess --for engagement --secret",
        "ability {who} {new} --dice 2 --for vice --secret",
        "ability crew {new} --dice 1 --for hack --for engines --secret",
        "add {new} --secret abilities={new} items={new}",
        "harm {who} 1 {new} --secret",
        "harm {who} 2 {new} --secret -m {new}",
        "set {who} items+={new} friends+={new} --secret",
        "carry {who} {new} --secret",
        "house traumas+={new} --secret",
        "house systems+={new} --secret",
        "set crew system={new} --force --secret",
        "house entanglements.0={new},{new},{new},{new} --secret",
        "{who} hack 4 --bargain {new} --secret",
        "engagement --edge {new} --secret",
        "job start {new} --secret",
        "plan social {new} --secret",
        "flashback {who} 1 {new} --secret",
        "faction new {new} tier=2 notes={new} --secret",
        "faction clock {old} {new} 4 --secret",
        "downtime {who} acquire --asset {new} --secret",
        "{who} gathers hack 4 secret: {new}",
        "stress all 1 --secret: {new}",
    ],
    "squad": [
        "weapon {who} {new} type={new} damage=2d8 --secret",
        "set {who} weapons+={new} gear+={new} tags+={new} --secret",
        "contact {who} {new} --secret",
        "set {who} contacts+={new} --secret",
        "set crew leader={new} --secret",
        "set {who} bond.{new}=2 --secret",
        "{who} load 8 --weapon {new} --secret",
        "{who} stealth 3 --secret -m {new}",
        "choose {new} --secret",
        "moves load {moves} --secret",
        "{who} gear {new} --secret",
        "faction new {new} wants={new} --secret",
        "faction clock {old} {new} 4 --secret",
        "wound squad 1 secret: {new}",
    ],
}
_OF_MOVES = [
    "ability {who} {new} {new} --bonus 2 --for stealth --secret",
    "ability {who} {new} --stat tough --secret",
    "set {who} moves+={new} playbook={new} --secret",
    "ongoing {who} 2 --secret -m {new}",
    "{who} stealth 12 --secret -m {new}",
    "advance {who} --ability {new} --force --secret",
]
_OF_COHORTS = [
    "cohort {new} gang {new} --secret",
    "set crew claims+={new} --secret",
    "set crew upgrades+={new} type={new} --secret",
]
_OWN_SECRETS = {
    "blades": [*_OF_COHORTS, "set crew lair={new} --secret", "incarcerate {who} --force --secret"],
    "cloud-barges": [*_OF_COHORTS, "set {who} home_port={new} --secret", "table wind --secret"],
    "night-shift": [*_OF_MOVES, "set {who} haunt={new} --secret"],
    "salt-road": [
        *_OF_MOVES,
        "set {who} nickname={new} calling={new} oath={new} --secret",
        "set {who} tongues+={new} debts+={new} --secret",
        "set crew route={new} --secret",
        "condition {who} shaken --secret -m {new}",
    ],
}
_USES_OF_MOVES = [
    "{who} stealth",
    "{who} stealth adv",
    "spend {who}",
    "spend {who} --for {old}",
    "ongoing {who} 1 --for {old}",
    "ability {who} {old} --bonus 1",
    "ability {who} Knack --for {old}",
    "set {who} moves-={old}",
    "advance {who} --ability {old} --force",
    "{old} stealth",
]
_USES_OF_COHORTS = [
    "harm {old} 1",
    "group {who} hack {who} {old}",
    "downtime {who} recover --doctor {old}",
    "set crew claims-={old}",
    "job end",
]
_OWN_USES = {
    "blades": [*_USES_OF_COHORTS, "incarcerate {who} 6 --faction {old} --force", "develop --force"],
    "cloud-barges": [*_USES_OF_COHORTS, "mark {old} vertigo", "set {who} playbook=purser"],
    "night-shift": [*_USES_OF_MOVES, "mark {old} luck -1", "set {who} playbook=medium"],
    "salt-road": [
        *_USES_OF_MOVES,
        "set {who} tongues-={old}",
        "set {who} debts-={old}",
        "{who} parley",
        "condition {who} shaken --clear",
    ],
}
_SHARED_USES = [
    "tick {old}",
    "clock close {old}",
    "tick {old} alarm 1",
    "{who} loses {old}",
    "clock set {old} --size 6",
    "set {old} status=dead",
    "clock set alarm --secret",
    "clock set vault --name-only",
    "set {who} secret=yes",
    "set {who} where={old} faction={old}",
    "set {who} notes+=More",
    "thread close {old}",
    "clock owner alarm {old}",
    "rename marl Marl Deene",
    "session end",
]
_USES = {
    "sv": [
        "{who} hack",
        "{who} sway with {old}",
        "stakes desperate clock {old}",
        "stakes {old} controlled",
        "offer {old} {who}",
        "offer {who} {old}",
        "{who} hack assist {old} setup {old}",
        "{who} hack clock {old} bargain tick:{old}",
        "{old} hack 6 clock vault",
        "group {old} hack {old} {who}",
        "group {who} hack {who} {other} {old}",
        "resist {who} prowess",
        "protect {other} {who}",
        "protect {who} {old}",
        "protect {other} {who} --on {latest}",
        "armor {who} --on {latest}",
        "heal {who} {old}",
        "carry {who} {old}",
        "carry {who} {old} --drop",
        "set {who} items-={old}",
        "set {who} abilities-={old}",
        "trauma {who} {old} --force",
        "set crew system={old}",
        "set crew heat.{old}=2 wanted=1",
        "heat +2",
        "wanted +1 --system {old}",
        "complication serious --heat",
        "complication serious --clock {old}",
        "entanglement 2",
        "engagement",
        "fortune engines",
        "fortune {old} clock alarm",
        "downtime {who} vice",
        "downtime {who} recover --doctor {old}",
        "downtime {who} project hack --clock {old}",
        "faction status {old} -1",
        "cred {who} 1 --from {old} --force",
        "xp all 1",
        "gather {who} hack assist {old} with {old}",
        "stress {who} {old} 1",
        "payoff 4 {old} 1",
        "paid",
    ],
    "squad": [
        "{who} load 8 --weapon {old}",
        "{who} load 3 --weapon {old}",
        "{who} parkour 8",
        "{who} {old} 8",
        "{who} medic 8 --target {old}",
        "wound {who} {old} 1",
        "bitcreds {who} 1 to {old} --force",
        "{who} help 11 --target {other}",
        "{who} contact 8 --contact {old}",
        "{old} medic 11 --target {who}",
        "faction status {old} -1",
        "choose 1",
        "choose 2",
        "choose 2 --item {old} --weapon {old}",
        "damage {who} {old}",
        "damage {who} 2d6 --target {old}",
        "weapon {who} {old} damage=3d6",
        "jam {who} {old}",
        "reload {who} {old}",
        "contact {who} {old} --owed",
        "set {who} gear-={old}",
        "set {who} bond.{old}=1",
        "set crew leader={old}",
    ],
}
_CORRECTIONS = [
    "undo",
    "redo",
    "undo {entry} --cascade",
    "redo {entry} --cascade",
    "refit {entry}",
    "accept {entry}",
    "also --secret",
    "also --on {entry} --secret",
    "also --on {entry} -m Told",
    "also --on {entry} -m {new} --secret",
    "hide {entry}",
    "undo {entry}-{latest} --cascade",
    "also --on {entry}: {new} (secret)",
    "amend {entry} desperate",
    "also push 3",
    "also armor",
    "also clock {old}",
]
_MOVES = """
[[move]]
name = "{name}"
short = "{short}"
stat = "move"
reminder = "{new}"
partial = {{ text = "{new}", picks = 1, choices = ["{new}", "{new}"] }}
"""


class SecretPlay:
    def __init__(self, table, random):
        self.table, self.random, self.game = table, random, table.state.game.key
        self.words = 0
        self.taken_up = {}
        """The latest secret text that each of the cast was given, as public lines aim at it."""

    def line(self):
        choice, game = self.random.choice, self.game
        kind = self.random.random()
        if kind < 0.25:
            return self._secret()
        if kind < 0.65:
            return self._use()
        if kind < 0.75:
            return some_lines(game, self.random)[0]
        if kind < 0.9:
            return self._filled(choice(_CORRECTIONS))
        inner = self._secret() if self.random.random() < 0.5 else self._use()
        return self._filled(f"{choice(['amend --cascade', 'insert'])} {{entry}} ") + inner

    def retyped_without_secret(self):
        """An amendment of a line that hid something, which leaves --secret off."""
        story = self.table.campaign.history().timeline
        places = [e.line_id for e in story if "secret" in e.said and SECRET_WORD.search(e.said)]
        line = self._secret().replace(" --secret", "").replace(" secret=yes", "")
        return f"amend --cascade {self.random.choice(places or [1])} {line}"

    def play(self, line):
        """The outcome and the answer, or nothing if the line is refused."""
        try:
            answer = self.table.play(line)
        except Problem:
            return None, ""
        return self.table.outcome, answer

    def _secret(self):
        who = self.random.choice(CAST[:2])
        line = self._filled(self._form(_SHARED_SECRETS, _SECRETS, _OWN_SECRETS), who)
        if typed := SECRET_WORD.search(line):
            self.taken_up[who] = typed[0].lower()[:-1]
        return line

    def _use(self):
        return self._filled(self._form(_SHARED_USES, _USES, _OWN_USES))

    def aimed_at_a_secret(self, who):
        return self._filled(self._form(_SHARED_USES, _USES, _OWN_USES), who)

    def _form(self, shared, of_first_games, own):
        forms = [
            *shared,
            *of_its_engine(of_first_games, self.game) * 2,
            *own.get(self.game, []) * 4,
        ]
        return in_terms_of(self.game, self.random.choice(forms))

    def _filled(self, form, who=None):
        random = self.random
        who = who or random.choice(CAST[:2])
        if "{moves}" in form:
            name, short = random.choice([("{new}", "{new}"), ("Parkour", "parkour")])
            path = self.table.path.with_name("moves.toml")
            text = _MOVES.format(name=name, short=short, new="{new}")
            text = text.replace('"move"', in_terms_of(self.game, '"move"'))
            path.write_text(self._with_new_words(text))
            form = form.replace("{moves}", path.as_posix())
        earlier = f"q{random.randint(1, max(1, self.words))}z"
        return self._with_new_words(form).format(
            who=who,
            other=CAST[CAST.index(who) ^ 1],
            old=random.choice([self.taken_up.get(who, earlier), earlier, "q"]),
            latest=self.table.entry,
            entry=max(2, self.table.entry - random.randint(0, 12)),
        )

    def _with_new_words(self, text):
        def fresh(_):
            self.words += 1
            return f"Q{self.words}zz"

        return re.sub(r"\{new\}", fresh, text)
