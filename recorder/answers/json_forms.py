"""The reports that programs can ask for, as what `json.loads` would give."""

from collections.abc import Mapping
from typing import Any, assert_never

import msgspec

from exports.summary import summary
from recorder.app.reports import (
    CardList,
    ClockList,
    Found,
    JsonReport,
    Owed,
    Seats,
    Shown,
    Statistics,
    Trail,
)
from recorder.campaign.audit import Audit
from recorder.campaign.findings import Finding
from recorder.campaign.listing import ListedEntry, Listing
from rules.core.base import Id, Names
from rules.names import key_of


def json_form(report: JsonReport) -> Any:
    """It shares nothing with the campaign's state, so the caller may change it."""
    match report:
        case Shown():
            return summary(report.state, report.entry, only=report.sheet)
        case CardList():
            return [_card(card) for card in msgspec.to_builtins(report.cards)]
        case ClockList():
            return list(summary(report.state, 0)["clocks"].values())
        case Found():
            return _hits(report)
        case Owed():
            whose = (due.who and key_of(report.names[due.who]) for due in report.dues)
            pairs = zip(report.dues, whose, strict=True)
            return [{"text": due.text, "line": due.line, "who": who} for due, who in pairs]
        case Listing():
            return [_entry(row, report.names, report.answers) for row in report.rows]
        case Trail():
            return [
                {
                    "entry": step.entry.place,
                    "line": step.entry.said,
                    "before": _with_lists(step.before),
                    "after": _with_lists(step.after),
                }
                for step in report.steps
            ]
        case Audit():
            return _audit(report)
        case Statistics():
            return _statistics(report)
        case Seats():
            return {
                "gm": report.gm,
                "players": {key_of(n): path for n, path in report.players.items()},
            }
        case _:
            assert_never(report)


def _card(card: dict[str, Any]) -> dict[str, Any]:
    facts = {key_of(label): text for label, text in card["facts"].items()}
    return card | {"key": key_of(card["name"]), "facts": facts}


def _hits(found: Found) -> list[dict[str, Any]]:
    sheets = (
        {"name": hit.name, "kind": hit.kind, "secret": hit.secret, "fields": hit.texts}
        for hit in found.sheets
    )
    lines = (
        {
            "entry": line.beat.place,
            "session": line.session,
            "scene": line.scene,
            "secret": line.secret,
            "text": line.text,
        }
        for line in found.lines
    )
    return [*sheets, *lines]


def _entry(row: ListedEntry, names: Names, answers: Mapping[int, int]) -> dict[str, Any]:
    entry, shown = row.entry, row.shown
    return {
        "entry": entry.number,
        "line": row.line,
        "struck": row.struck,
        "op": entry.op,
        "time": entry.second,
        "session": row.session,
        "note": shown.note,
        "secret": shown.secret,
        "forced": shown.forced,
        "by": key_of(names[Id(entry.by)]) if entry.by else None,
        "origin": entry.origin or None,
        "target": entry.target or None,
        "strikes": list(entry.strikes),
        "restores": list(entry.restores),
        "amended_by": None if shown is entry else shown.number,
        "answers": answers.get(entry.number),
        "told": [text for event in shown.events if (text := event.tell(names))],
        "events": _with_lists(msgspec.to_builtins(shown.events)),
    }


def _audit(audit: Audit) -> dict[str, Any]:
    lists = {
        "findings": audit.findings,
        "forced": audit.forced,
        "rerolled": audit.rerolled,
        "accepted": audit.accepted,
        "older_rules": audit.older_rules,
    }
    listed = {key: list(map(_finding, findings)) for key, findings in lists.items()}
    return {"ok": audit.ok, "entries": audit.entries, **listed}


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "entry": finding.entry,
        "message": finding.message,
        "line": finding.line,
        "fixes": list(finding.fixes),
    }


def _statistics(statistics: Statistics) -> dict[str, Any]:
    dice = {"typed": statistics.stats.typed, "rolled": statistics.stats.rolled}
    return {
        "rollers": {
            name: {"rolls": tally.rolls, "seen": tally.seen, "expected": tally.expected}
            for name, tally in statistics.rollers.items()
        },
        **{source: {"faces": list(f.faces), "p_value": f.p_value} for source, f in dice.items()},
    }


def _with_lists(value: Any) -> Any:
    """JSON has no tuples."""
    if isinstance(value, dict):
        return {key: _with_lists(inner) for key, inner in value.items()}
    return list(map(_with_lists, value)) if isinstance(value, list | tuple) else value
