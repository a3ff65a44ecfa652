"""Lines for campaigns that push the printed page."""

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwarengewis"
SCRIPTS = "Zażółć gęślą · Příliš žluťoučký · Ωμέγα ξίφος · Ждать щит · ﬁne ﬂask"
MARKUP = (
    "<b>bold</b> **stars** _low_ {{ 7 * 7 }} {% raw %} <img src=x.png> https://example.invalid/a_b"
)


def prose(length, word):
    """Numbered words, so that a test can tell if any one is lost."""
    words = [f"{word}{n}" for n in range(length)]
    return " ".join(words)[:length].rpartition(" ")[0]


CROWDED_SV = [
    f"add {LONG_NAME} playbook=pilot alias={LONG_NAME} look='{prose(400, 'look')}' cred=7 stash=44",
    f"set wolf notes='{prose(5000, 'note')}' friends='{SCRIPTS}' rivals='{MARKUP}'",
    f"set wolf abilities+='Longwinded: {prose(1500, 'able')}'",
    *(f"set wolf abilities+='Knack{n}x: Gets by when others would not'" for n in range(14)),
    f"set wolf items='{', '.join(f'Thing{n}x' for n in range(30))}'",
    f"set crew name={LONG_NAME}Ship ship=cerberus notes='{prose(1500, 'log')}'",
    f"set crew modules.hull='{', '.join(f'Module{n}x' for n in range(20))}' cred=1000000",
    "add Bare",
    f"session start {LONG_NAME}",
    *(f"clock new Dial{n}x {n + 1}" for n in range(19)),
    f"clock new {LONG_NAME}Clock 100",
    *(f"tick dial{n}x {n // 2 + 1}" for n in range(19)),
    f"faction new {LONG_NAME}Guild tier=2 notes='{prose(600, 'plot')}'",
    f"scene {SCRIPTS} 🚀",
    f"note {prose(5000, 'tale')}",
    f"note '{MARKUP}'",
    f"wolf helm desperate +8d 6 6 1 2 3 4 5 1 2 3 -m '{SCRIPTS} 🚀 a\u00a0b\u2009c\u202fd'",
    f"harm wolf 2 {LONG_NAME}",
    "stress wolf 9",
    "trauma wolf haunted",
    "stress wolf 4",
]

CROWDED_SQUAD = [
    f"add {LONG_NAME} callsign={LONG_NAME} crime='{prose(400, 'deed')}' bitcreds=1000000000",
    f"set wolf notes='{prose(5000, 'note')}' moves='{prose(1500, 'able')}' tags='{SCRIPTS}'",
    f"set wolf gear='{', '.join(f'Thing{n}x' for n in range(30))}' features='{MARKUP}'",
    *(f"set wolf weapons+='Gun{n}x, Ranged, Far, 2d6'" for n in range(15)),
    *(f"add Trooper{n}x" for n in range(14)),
    "wolf pressure 6 6",
]
