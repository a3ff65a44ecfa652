"""An audit as text."""

from recorder.answers.entries import finding_text
from recorder.campaign.audit import Audit
from recorder.text.blocks import Blocks, Span, paragraph
from rules.wording import count


def audit_text(audit: Audit) -> Blocks:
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
