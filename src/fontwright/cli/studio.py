"""`fontwright studio`: both jobs on one local web page."""

from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli import serving
from fontwright.cli.options import ModelOption, one_thread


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
    from fontwright.model.model import load_model
    from fontwright.reading.store import Store
    from fontwright.web.studio.app import create_studio_app, studio_workers

    load_model(model).check_codes("be used in the studio")
    store = Store(data)
    with serving.listening(host, port, public_url) as server, studio_workers(model) as workers:
        app = create_studio_app(store, server.site, model, workers)
        workers.wait_until_warm()
        print(f"The studio is at {server.site.owner_link}")
        print("Press Ctrl-C to stop.", flush=True)
        server.run(app, server.site.owner_link if browser else None)
