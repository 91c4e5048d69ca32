"""The pages, style sheets and scripts that ship with the package."""

import mimetypes
from pathlib import Path

from fastapi.staticfiles import StaticFiles

STATIC = Path(__file__).parent / "static"


def static_files() -> StaticFiles:
    # Python takes media types from the Windows registry, where some programs set ones that browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    return StaticFiles(directory=STATIC)
