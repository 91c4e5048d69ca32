"""`fontwright read`: find your reading font, in the browser."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fontwright.cli import serving
from fontwright.errors import FontwrightError

if TYPE_CHECKING:
    from fontwright.reading.records import Reader
    from fontwright.reading.store import Store

DEFAULT_READER = "me"
NEW = "Fixed when a reader starts"
DATA = "Stored readers"


class ProtocolName(StrEnum):
    """Mirrors `reading.records.Protocol`, whose package would load numpy at the start of every command."""

    DEFAULT = "default"
    ADAPTIFONT = "adaptifont"


class Language(StrEnum):
    EN = "en"
    DE = "de"


def read(
    name: Annotated[str, typer.Argument(help="Who is reading. A known name continues where it stopped.")] = (
        DEFAULT_READER
    ),
    usual: Annotated[
        str | None,
        typer.Option(
            metavar="FONT",
            help="The font to beat: a file or an installed family.",
            show_default="Arial or the like",
        ),
    ] = None,
    text: Annotated[Path | None, typer.Option(help="A text or Markdown file of your own to read, in order.")] = None,
    language: Annotated[
        Language | None,
        typer.Option(help="Of the passages.", show_default="en", case_sensitive=False, rich_help_panel=NEW),
    ] = None,
    space: Annotated[
        Path | None,
        typer.Option(help="A variable font, or a file from `space fit`.", show_default="built in", rich_help_panel=NEW),
    ] = None,
    axis: Annotated[
        list[str] | None,
        typer.Option(help="Search only this axis of the space. Repeat it for more.", rich_help_panel=NEW),
    ] = None,
    protocol: Annotated[
        ProtocolName | None,
        typer.Option(
            help="`adaptifont` is the paper's experiment.",
            show_default="default",
            case_sensitive=False,
            rich_help_panel=NEW,
        ),
    ] = None,
    trials: Annotated[
        int | None,
        typer.Option(help="Passages in the search.", show_default="50; 95 for adaptifont", rich_help_panel=NEW),
    ] = None,
    x_height: Annotated[
        float | None,
        typer.Option(help="Height of the letter x in CSS pixels.", show_default="10", rich_help_panel=NEW),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(help="Repeats the order of passages and fonts.", show_default="random", rich_help_panel=NEW),
    ] = None,
    host: serving.Host = None,
    port: serving.Port = None,
    public_url: serving.PublicUrl = None,
    browser: serving.Browser = True,
    data: Annotated[
        Path | None,
        typer.Option(help="The folder for readers' data.", show_default="your data folder", rich_help_panel=DATA),
    ] = None,
    list_readers: Annotated[bool, typer.Option("--list", help="List the readers.", rich_help_panel=DATA)] = False,
    delete: Annotated[
        bool, typer.Option("--delete", help="Delete the reader and all their data, after asking.", rich_help_panel=DATA)
    ] = False,
) -> None:
    """Find the font that you read fastest, in the browser, and test it against your usual one."""
    from fontwright.reading.passages.prose import read_prose
    from fontwright.reading.records import Protocol
    from fontwright.reading.session import enrolment
    from fontwright.reading.store import Store, UnknownReaderError
    from fontwright.spaces import open_space
    from fontwright.web.app import create_app
    from fontwright.web.reading import link

    store = Store(data)
    if list_readers:
        return _list(store)
    if delete:
        return _delete(store, store.reader(name))

    own_prose = None if text is None else read_prose(text)
    with serving.listening(host, port, public_url) as server:
        try:
            reader = store.reader(name)
        except UnknownReaderError:
            reader, own = enrolment.enrol(
                store,
                name,
                open_space(space, paper=protocol is ProtocolName.ADAPTIFONT, axes=axis),
                protocol=Protocol(protocol or Protocol.DEFAULT),
                language=language or Language.EN,
                search_trials=trials,
                x_height_px=enrolment.DEFAULT_X_HEIGHT_PX if x_height is None else x_height,
                usual=usual,
                text=own_prose,
                seed=seed,
            )
        else:
            given = {"protocol": protocol, "language": language, "trials": trials, "x-height": x_height, "seed": seed}
            _require_same_settings(reader, given)
            _require_same_space(store, reader, space, axis)
            if usual is not None:
                enrolment.change_usual(store, reader, usual)
            own = None if own_prose is None else enrolment.add_text(store, reader, own_prose)

        if own:
            print(own.summary)
        reader = store.reader(name)
        url = server.site.origin + link(reader)
        print(f"Reader {reader.name!r}: {_progress(store, reader)}. Usual font: {reader.settings.usual_name}.")
        print(f"Read at {url}")
        print("Every passage is saved as you go. Press Ctrl-C to stop; the same command continues.", flush=True)
        server.run(create_app(store, server.site), url if browser else None)


def _require_same_settings(reader: "Reader", given: Mapping[str, object]) -> None:
    settings = reader.settings
    stored = {
        "protocol": settings.protocol,
        "language": settings.language,
        "trials": settings.search_trials,
        "x-height": settings.x_height_px,
        "seed": settings.seed,
    }
    for option, value in given.items():
        if value is not None and value != stored[option]:
            raise _cannot_change(reader, f"--{option} {stored[option]}")


def _require_same_space(store: "Store", reader: "Reader", space: Path | None, axes: list[str] | None) -> None:
    from fontwright.reading.records import Protocol
    from fontwright.spaces import open_space

    if space or axes:
        opened = open_space(space, paper=reader.settings.protocol is Protocol.ADAPTIFONT, axes=axes)
        if opened.to_bytes() != store.file(reader, "space"):
            raise _cannot_change(reader, "another --space or --axis")


def _cannot_change(reader: "Reader", what: str) -> FontwrightError:
    return FontwrightError(
        f"Reader {reader.name!r} began with {what}, which cannot change. "
        "Leave the option out to continue, or start afresh under a new name: fontwright read NAME ..."
    )


def _progress(store: "Store", reader: "Reader") -> str:
    from fontwright.reading.session.schedule import progress

    _, search, confirmation = progress(reader, store.trials(reader))
    searched = f"{search.done} of {search.total} search trials"
    return f"{searched}, {confirmation.done} of {confirmation.total} to confirm" if reader.blocks else searched


def _list(store: "Store") -> None:
    readers = store.readers()
    for reader in readers:
        print(f"{reader.name}\t{reader.settings.protocol}\t{reader.settings.language}\t{_progress(store, reader)}")
    if not readers:
        print(f"There are no readers in {store.path.parent}.")


def _delete(store: "Store", reader: "Reader") -> None:
    typer.confirm(f"Delete {reader.name!r}, with their font and {len(store.trials(reader))} trials?", abort=True)
    store.delete(reader)
    print(f"Deleted {reader.name!r}.")
