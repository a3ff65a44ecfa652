"""Seeded lines of play, with words swapped and thrown in."""

import random

# The names are chosen to collide with commands, flags, dice and each other.
TABLES = {
    "sv": """
        set crew ship=stardancer cred=6 quality=1
        add "Kira Vance" playbook=pilot hack=1 cred=2 alias=Skip xp.playbook=8
        add Dex playbook=muscle skulk=1 cred=2 stress=4 alias=Kira
        add 'Sol "Doc" Marr' playbook=stitch
        add Gath
        add Allan --npc
        add "Guard 2" --npc
        faction new "Ashen Knives" tier=2
        clock new "Vault door" 8
        clock new Alarm 6
        clock new "Deck 7" 8
        job start Heist
        kira helm 3 2
        harm dex 2 Shot
    """,
    "squad": """
        add "Kira Okonkwo" callsign=Hex tough=1 move=1 bitcreds=50 contacts="Old Marl" gear=Rope
        add Dex move=2 smarts=1 callsign=Sol
        add Sol cool=1 bitcreds=20
        add "Squad leader" --npc
        add "Guard 2" --npc
        weapon kira "Pulse rifle" type=ranged damage=2d6
        clock new "Vault door" 8
        clock new Alarm 6
        dex parkour 3 3
    """,
}
_SHARED = """
    note It hums|scene The dock|tick alarm 2|tick vault|clock new Patrol 4|clock close alarm
    |add Marn|add Marn --npc|set dex look=Tall|rename dex Rex|session summary It went well
"""
_LINES = {
    "sv": """
        kira helm 5 4|roll dex scrap 4|kira hack push 6 4 clock vault|kira helm bargain heat 5 4 3
        |kira helm 5 -m Go|gath hack 4|group kira skulk kira=6 dex=3|fortune 2d 4 2|engagement 5
        |harm dex 1 Winded|complication minor|consequence kira worse-position|resist dex prowess 4
        |protect kira dex|armor dex|stress kira 2|cred kira 1|xp kira 1 dex 2|heat 1|gambit -1
        |flashback kira 1 Bribed them|ability kira Ace|carry dex Rope|load kira light|payoff 6
        |downtime dex vice 4|downtime sol acquire 4 --asset Scanner|advance kira --ability Lucky
        |faction status ashen -1|faction new Combine tier=1|job start Again|plan social A party
    """,
    "squad": """
        kira load 4 4|dex stealth 8|sol medic dex 5 5|kira contact marl 9|kira tough -1 7|choose 2
        |choose dex 1|choose It snaps|damage kira pulse 4 4|damage dex 2d6 guard 7|wound dex 2
        |heal dex 1|forward sol 1|bitcreds kira -5|grit dex 1|contact dex Vex|jam kira|reload kira
        |weapon dex Knife damage=d6|set sol cool=2
    """,
}
_WORDS = """
    kira vance dex sol doc skip hex all squad crew guard marl alarm vault door deck ashen pulse
    rifle and to from with the at each : 4: dex: Shot: -m -m --secret secret force npc armor push
    effect assist clock heat tick tier hack cool muscle away split resists takes gathers Very
    desperate (secret) [hidden] gm only: gm_notes= "" a is not spends help level two , - ( ) for ->
    ? 1 2 3 4 6 7 11 12 44 642 4+4 +1 -1 2d +1d = gear breaks owed damage
"""


def generated(game, count):
    chance = random.Random(game)
    lines = f"{_SHARED}|{_LINES[game]}".split("|")
    pool = _WORDS.split()
    pool += ['"Vault door"', '"two words"']
    for _ in range(count):
        words = chance.choice(lines).split()
        for _ in range(chance.choice([1, 1, 2, 2, 3])):
            at = chance.randint(0 if chance.random() < 0.1 else 1, len(words))
            words[at : at + chance.randint(0, 1)] = chance.sample(pool, chance.randint(1, 2))
        yield " ".join(words)
