from pathlib import Path

import pytest

from tests.recorder.imports.samples import imported

WESTERN = [
    *("Oré", "Zoë", "Élodie", "François", "Müller Größe", "Søren Ødegård", "Íñigo Muñoz"),
    *("Conceição", "Þórður", "Šimon Žák", "Hääyö", "RENÉ", "O’Brien", "T’kala", "Kira’s “Ace”"),
    *("Dex—the tall", "Tall—very", "north–south", "£5 ½ 20° 3 m²", "Wait…", "¿Qué?", "«Bœuf»"),
    *("„Grüß“", "Acme™ • €5", "l’été à Noël", "1º 2ª", "5×3"),
]
MAC = ["Oré", "Zoë", "Renée", "Müller", "Björn", "François", "Muñoz", "García", "Ramón", "Søren"]
MAC += ["Élodie", "João", "Ibáñez", "Hélène", "Kira’s “Ace”", "Jörg"]
OTHERS = {
    "cp1251": ["Кира", "Ян", "Кира Восс"],
    "koi8_r": ["Кира"],
    "cp866": ["Кира"],
    "mac_cyrillic": ["Кира"],
    "cp1250": ["Łukasz", "Michał", "Dvořák", "Černý", "Győző", "Wałęsa"],
    "cp1253": ["Νίκος"],
    "cp1254": ["Ayşe", "Yıldız", "Çağla"],
    "cp1255": ["דוד"],
    "cp1256": ["محمد"],
    "cp1257": ["Bērziņš"],
    "cp850": ["Oré", "Müller", "Renée", "Muñoz"],
    "shift_jis": ["キラ", "田中"],
    "gbk": ["王明"],
    "big5": ["王明"],
    "euc_kr": ["김민수"],
}


def roster(name, encoding, end="\r\n"):
    return f"name;hack{end}{name};1{end}".encode(encoding)


def names(table):
    return [sheet.name for sheet in table.state.characters.values()]


@pytest.mark.parametrize("end", ["\r\n", "\n"])
@pytest.mark.parametrize("name", WESTERN)
def test_windows_text_is_read_and_the_answer_says_how(table, name, end):
    assert "read as Windows-1252" in imported(table, "a.csv", roster(name, "cp1252", end))
    assert names(table) == [name]


@pytest.mark.parametrize("name", MAC)
def test_a_macs_csv_is_read_as_mac_roman(table, name):
    assert "read as Mac Roman" in imported(table, "a.csv", roster(name, "mac_roman", "\r"))
    assert names(table) == [name]


@pytest.mark.parametrize(
    ("name", "encoding", "end"),
    [(name, "mac_roman", "\n") for name in MAC]
    + [(name, encoding, "\r\n") for encoding, listed in OTHERS.items() for name in listed]
    + [("Кира", "mac_cyrillic", "\r")],
)
def test_any_other_code_page_is_refused_with_the_way_out(table, name, encoding, end):
    Path("a.csv").write_bytes(roster(name, encoding, end))
    assert "Save it as UTF-8" in table.refuse("import a.csv")


def test_notes_in_another_code_page_are_refused_too(table):
    Path("a.txt").write_bytes("note Привет".encode("cp1251"))
    assert "Save it as UTF-8" in table.refuse("run a.txt")
