"""From a view to HTML or Markdown: templates, drawings and fonts."""
