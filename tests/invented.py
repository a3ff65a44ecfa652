"""Invented lines of play, for property tests and benchmarks. Some are refused, as at a table."""

import re

CAST = ("kira", "dex", "oré", "tam")

OPENINGS = {
    "sv": [
        "add Kira playbook=pilot hack=1 study=1 cred=2",
        "add Dex playbook=muscle scramble=2 rig=1",
        "add Oré playbook=stitch consort=1 attune=1",
        "add Tam playbook=scoundrel helm=1 hack=1",
        "set crew ship=stardancer cred=4",
        "clock new Alarm 6",
        "clock new Vault 8",
        "job start Heist",
    ],
    "squad": [
        'add Kira cool=1 move=2 contacts=Marl gear=Rope weapons="Rifle, ranged, far, 2d6"',
        "add Dex tough=2 bond=1 contacts=Marl",
        "add Oré cool=2 chat=1 bitcreds=30",
        "add Tam smarts=2 bond=1",
        "add Sniper --npc",
        "clock new Alarm 6",
        "clock new Vault 8",
    ],
    "blades": [
        "add Kira study=2 prowl=1 coin=2",
        "add Dex skirmish=2 wreck=1",
        "add Oré tinker=2 attune=1",
        "add Tam finesse=2 sway=1",
        "set crew coin=20 tier=1 turf=2 rep=8",
        "cohort Rats gang Thugs",
        "clock new Alarm 6",
        "clock new Vault 8",
        "score start Heist",
    ],
    "cloud-barges": [
        "add Kira playbook=lookout scrip=2",
        "add Dex playbook=purser brawl=1",
        "add Oré mend=2",
        "add Tam steer=2 rally=1",
        "set crew barge=packet scrip=9",
        "cohort Rats expert Rigger",
        "clock new Alarm 6",
        "clock new Vault 8",
        "job start Heist",
    ],
    "night-shift": [
        "add Kira playbook=medium wits=1 gear=Rope",
        "add Dex grit=2",
        "add Oré heart=2 haunt=Depot",
        "add Tam wits=2",
        "add Sniper --npc",
        "clock new Alarm 6",
        "clock new Vault 8",
    ],
    "salt-road": [
        "add Kira playbook=wayfinder gear=Rope",
        "add Dex playbook=well trust=1",
        "add Oré nerve=2 salt=30",
        "add Tam sinew=2 trust=1",
        "add Sniper --npc",
        "clock new Alarm 6",
        "clock new Vault 8",
    ],
}

# A later game plays the lines of its engine's first game in its own terms, and some of its own.
FIRST_OF = {"blades": "sv", "cloud-barges": "sv", "night-shift": "squad", "salt-road": "squad"}
_TERMS = {
    "blades": "hack=study helm=finesse scrap=skirmish doctor=tinker skulk=prowl cred=coin "
    "engines=tier gambit=push",
    "cloud-barges": "hack=spy helm=steer scrap=brawl sway=haggle doctor=mend skulk=climb "
    "cred=scrip engines=vanes insight=head prowess=hands resolve=voice cold=giddy social=bluff "
    "system=port",
    "night-shift": "stealth=read medic=stand load=stand tough=grit cool=wits move=odd wound=harm "
    "bitcreds=luck parkour=stand",
    "salt-road": "stealth=scout medic=aid load=dowse tough=sinew cool=nerve move=wits wound=harm "
    "bitcreds=salt parkour=press dirty=parley help=aid bond=trust",
}
_OF_A_CREW_WITH_REP = [
    "rep {small}",
    "rats {action} {die}",
    "group {who} {action} {who} rats",
    "harm rats {turn}",
    "develop",
    ["harm rats 2", "downtime {who} recuperate rats"],
    ["job end", "payoff {die} --tier {turn}", "entanglement", "job start Again"],
    ["job end", "downtime {who} recover --doctor {other}", "downtime {who} train playbook"],
]
_OF_MOVES = [
    "{who} stealth adv",
    "{who} stealth dis --stat tough",
    "ongoing {who} {small}",
    "ongoing {who} {small} --for stealth",
    ["{who} stealth total 12", "spend {who}"],
    "hold {who} {small}",
    "ability {who} Knack --bonus {turn} --for stealth",
    ["xp {who} 5", "advance {who} cool"],
]
_OWN = {
    "blades": [
        *_OF_A_CREW_WITH_REP,
        "incarcerate {who} --force",
        "downtime {who} reduce-heat {action}",
        "downtime {who} recover 2d --from rep",
    ],
    "cloud-barges": [*_OF_A_CREW_WITH_REP, "vertigo {who} {small}", "lift {small}", "table wind"],
    "night-shift": [*_OF_MOVES, "mark {who} luck {small}"],
    "salt-road": [
        *_OF_MOVES,
        "condition {who} shaken",
        "condition {who} parched --clear",
        "mark {who} sunstruck",
        "mark crew supplies {small}",
        "table weather",
    ],
}


def of_its_engine(forms, game):
    return forms[FIRST_OF.get(game, game)]


def in_terms_of(game, line):
    terms = dict(pair.split("=") for pair in _TERMS.get(game, "").split())
    return re.sub(r"(?<![-\w])[a-z]+\b", lambda word: terms.get(word[0], word[0]), line)


# An inner list is lines that are played one after another.
_SHARED = [
    "note {who} has a bad feeling about this",
    "scene Somewhere else",
    "tick {clock} {small}",
]
_PLAY = {
    "sv": [
        '{who} {action} -m "Tries it, against advice"',
        "{who} {action} desperate push clock {clock}",
        "{who} {action} assist {other} setup {other}",
        "{who} {action} gambit {die}",
        "{who} {action} bargain heat {die}",
        "group {who} {action} {who}={die} {other}=4 clock {clock}",
        "fortune 2d",
        "stress {who} {small}",
        "stress {who} -3",
        "heat {small}",
        "cred {who} {small}",
        "flashback {who} 1 Saw it coming",
        "consequence {who} worse-position",
        "downtime {who} vice",
        ["harm {who} 1 Scraped", "resist {who} prowess"],
        ["harm {who} 2 Shot", "protect {other} {who}", "resist {other} prowess avoid"],
        ["complication serious --clock {clock}", "resist {who} insight"],
        ["{who} {action} 4 clock {clock}", "consequence {who} reduced-effect --now"],
    ],
    "squad": [
        '{who} stealth -m "Tries it, against advice"',
        "{who} medic {other}",
        "{who} load",
        "{who} tough {small}",
        "wound {who} {small}",
        "forward {who} {small}",
        "bitcreds {who} {small}",
        "damage {who} 2d6",
        ["{who} parkour 8", "choose 3"],
        ["{who} suppressive 8", "choose 2={other} 4=sniper"],
        ["{who} dirty 8", "choose 1", "{other} help {who} total 11", "choose {turn}"],
    ],
}
_RARE = {
    "sv": [
        "trauma {who} cold",
        "harm {who} 3 Burned --armor",
        "job end",
        "job start Again",
        "house stress_max={die}",
        "resist {who} resolve",
        "set {who} hack={turn}",
        "{who} gathers {action} {die}: Asks around",
        "stress all 1",
        "cred {who} +1 {other} +1",
        "cred {who} 1 to {other}",
        "payoff {die} split",
        ["stakes desperate limited clock {clock}", "{who} {action}"],
        "stakes {who} controlled",
        ["offer {other} {who}", "{who} {action} assist {other}"],
        "offer {who} {other}",
        "offer {who}",
    ],
    "squad": [
        "{who} contact marl",
        "choose 2",
        "house wounds_max={die}",
        "set {who} cool={turn}",
        "wound squad 1",
        "bitcreds {who} 5 to {other}",
        "damage {who} 2d6 {other}",
    ],
}
_RARE_SHARED = [
    "session start",
    "session end",
    "add Extra",
    "set extra status=away",
    "clock new Spare 4",
    "tick spare",
    "clock close spare",
    "note Hush --secret",
    "let go {who}",
    "tick alarm vault 1",
    "npc Hob Tarrow role=Dock master where=lock",
    "place Lock Nine kind=Dock",
    "faction new Guild tier 2",
    "faction status guild {small}",
    "faction clock guild Revenge 4",
    "faction clock guild {clock}",
    "clock owner {clock} {who}",
    "set {who} gm_notes+=Is watched by Hob",
    ["thread What does {who} owe Hob?", "thread close owe {who}"],
]


def some_lines(game, random, *, rare=True):
    """One line, or a few that belong together."""
    forms = [*_SHARED, *of_its_engine(_PLAY, game), *_OWN.get(game, ())]
    forms += [*of_its_engine(_RARE, game), *_RARE_SHARED] if rare else []
    form = random.choice(forms)
    who, other = random.sample(CAST, 2)
    words = {
        "who": who,
        "other": other,
        "action": random.choice(["hack", "helm", "scrap", "sway", "doctor", "skulk"]),
        "clock": random.choice(["alarm", "vault"]),
        "small": random.choice(["+1", "+2", "-1", "-2"]),
        "die": random.randint(1, 6),
        "turn": random.randint(1, 2),
    }
    lines = [form] if isinstance(form, str) else form
    return [in_terms_of(game, line.format(**words)) for line in lines]
