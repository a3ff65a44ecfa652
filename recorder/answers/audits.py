"""An audit as text."""

from typing import Any

from recorder.answers.entries import finding_text
from recorder.answers.report import JsonReport
from recorder.campaign.audit import Audit
from recorder.campaign.findings import Finding
from recorder.text.blocks import Blocks, Span, paragraph
from rules.wording import count


class Audited(JsonReport, frozen=True):
    audit: Audit

    def text(self, width: int | None) -> Blocks:
        audit = self.audit
        lists = {
            "Forced": audit.forced,
            "Struck and rolled again, or amended to other dice": audit.rerolled,
            "Findings that were accepted": audit.accepted,
            "Decided by an older crewlog, and left as played": audit.older_rules,
        }
        for heading, listed in lists.items():
            if listed:
                yield paragraph(Span(f"{heading}:", "strong"))
            for item in listed:
                line = f"entry {item.entry}: {item.line}  "
                yield paragraph(line, Span(item.message, "quiet"), indent=2)
        for finding in audit.findings:
            yield from finding_text(finding)
        if audit.ok:
            entries = count(audit.entries, "entry", "entries")
            yield paragraph(
                Span("OK", "good"), f": {entries}; the chain, the cache and the rules agree."
            )
        else:
            yield paragraph(Span(f"{count(len(audit.findings), 'finding')}.", "bad"))

    def json(self) -> Any:
        audit = self.audit
        lists = {
            "findings": audit.findings,
            "forced": audit.forced,
            "rerolled": audit.rerolled,
            "accepted": audit.accepted,
            "older_rules": audit.older_rules,
        }
        listed = {key: list(map(_finding_json, findings)) for key, findings in lists.items()}
        return {"ok": audit.ok, "entries": audit.entries, **listed}


def _finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "entry": finding.entry,
        "message": finding.message,
        "line": finding.line,
        "fixes": list(finding.fixes),
    }
