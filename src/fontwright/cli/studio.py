"""`fontwright studio`: both jobs on one local web page."""

from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli import serving
from fontwright.cli.generate import ModelOption, one_thread


def studio(
    model: ModelOption = None,
    data: Annotated[
        Path | None, typer.Option(help="The folder for readers' data.", show_default="your data folder")
    ] = None,
    host: serving.Host = None,
    port: serving.Port = None,
    public_url: serving.PublicUrl = None,
    browser: serving.Browser = True,
) -> None:
    """Choose, tune and download fonts by eye, and find your reading font, in the browser."""
    one_thread()
    from fontwright.impressions.model import load_model
    from fontwright.web.studio.workers import started_workers

    loaded = load_model(model)
    loaded.check_codes("be used in the studio")
    with serving.listening(host, port, public_url) as server, started_workers(model) as workers:
        # These imports take a while, in which the workers warm up.
        from fontwright.reading.store import Store
        from fontwright.web.app import create_app
        from fontwright.web.assets import STATIC
        from fontwright.web.readers import readers_router
        from fontwright.web.studio.routes import BODY_LIMITS, studio_router

        routers = [studio_router(loaded, workers), readers_router(model)]
        home = STATIC / "studio" / "index.html"
        app = create_app(Store(data), server.site, routers=routers, home=home, body_limits=BODY_LIMITS)
        workers.wait_until_warm()
        print(f"The studio is at {server.site.owner_link}")
        print("Press Ctrl-C to stop.", flush=True)
        server.run(app, server.site.owner_link if browser else None)
