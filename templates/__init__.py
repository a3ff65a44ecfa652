"""Jinja templates, style sheets and fonts."""
