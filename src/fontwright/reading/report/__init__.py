"""One self-contained HTML file about a reader or a study: no script, and nothing fetched."""

from fontwright.reading.report.draft import Draft, html_report

__all__ = ["Draft", "html_report"]
