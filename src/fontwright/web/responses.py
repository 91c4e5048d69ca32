"""Reports and downloads, as a reader's routes and a study's both give them."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import HTMLResponse

from fontwright.reading.records import Reader
from fontwright.reading.session.fonts import Runner
from fontwright.reading.store import Store

REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; frame-ancestors 'none'"


def report_response(run: Runner, store: Store, readers: Sequence[Reader]) -> Response:
    return report_page(run(_report, store, readers))


def report_page(html: str) -> Response:
    return HTMLResponse(html, headers={"Content-Security-Policy": REPORT_POLICY})


def csv_response(table: bytes, ascii_name: str) -> Response:
    return attachment(Response(table, media_type="text/csv"), ascii_name)


def attachment(response: Response, name: str) -> Response:
    plain = re.fullmatch(r"[\w .()-]+", name, re.ASCII)
    parameter = f'filename="{name}"' if plain else f"filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    response.headers["Content-Disposition"] = f"attachment; {parameter}"
    return response


def _report(store: Store, readers: Sequence[Reader]) -> str:
    from fontwright.reading.report import html_report  # its plotting and clustering take seconds to import

    return html_report(store, readers)
