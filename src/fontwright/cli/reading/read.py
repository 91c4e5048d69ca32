"""`fontwright read`: find your reading font, in the browser."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fontwright.cli import serving
from fontwright.cli.reading import enrolling
from fontwright.errors import FontwrightError

if TYPE_CHECKING:
    from fontwright.reading.records import Reader
    from fontwright.reading.store import Store

DEFAULT_READER = "me"
DATA = "Stored readers"


def read(
    name: Annotated[str, typer.Argument(help="Who is reading. A known name continues where it stopped.")] = (
        DEFAULT_READER
    ),
    usual: enrolling.Usual = None,
    usual_size: enrolling.UsualSize = None,
    usual_line_spacing: enrolling.UsualLineSpacing = None,
    usual_line_length: enrolling.UsualLineLength = None,
    usual_word_spacing: enrolling.UsualWordSpacing = None,
    usual_letter_spacing: enrolling.UsualLetterSpacing = None,
    route: enrolling.Route = None,
    keep: enrolling.Keep = None,
    text: Annotated[Path | None, typer.Option(help="A text or Markdown file of your own to read, in order.")] = None,
    language: enrolling.Language = None,
    words: enrolling.Words = None,
    model: enrolling.Model = None,
    space: enrolling.Space = None,
    axis: enrolling.Axes = None,
    protocol: enrolling.Protocol = None,
    trials: enrolling.Trials = None,
    x_height: enrolling.XHeight = None,
    seed: enrolling.Seed = None,
    host: serving.Host = None,
    port: serving.Port = None,
    public_url: serving.PublicUrl = None,
    browser: serving.Browser = True,
    data: Annotated[
        Path | None,
        typer.Option(help="The folder for readers' data.", show_default="your data folder", rich_help_panel=DATA),
    ] = None,
    list_texts: Annotated[
        bool, typer.Option("--list-texts", help="List the texts that the reader has added.", rich_help_panel=DATA)
    ] = False,
    preview_text: Annotated[
        Path | None,
        typer.Option(
            help="Show how each unread passage of an added text begins.", metavar="NAME", rich_help_panel=DATA
        ),
    ] = None,
    remove_text: Annotated[
        Path | None,
        typer.Option(help="Remove an added text. Its trials are kept.", metavar="NAME", rich_help_panel=DATA),
    ] = None,
    list_readers: Annotated[bool, typer.Option("--list", help="List the readers.", rich_help_panel=DATA)] = False,
    delete: Annotated[
        bool, typer.Option("--delete", help="Delete the reader and all their data, after asking.", rich_help_panel=DATA)
    ] = False,
) -> None:
    """Find your reading font and layout, in the browser, and test them against your usual ones."""
    from fontwright.reading.passages.prose import read_prose
    from fontwright.reading.records import Plan, Protocol
    from fontwright.reading.session import change_usual, enrolment, texts
    from fontwright.reading.session.schedule import progress_line
    from fontwright.reading.store import UNNAMED_TEXT, Store, UnknownReaderError
    from fontwright.web.app import create_app
    from fontwright.web.reading import link

    store = Store(data)
    if sum(map(bool, (list_readers, delete, list_texts, preview_text, remove_text))) > 1:
        raise FontwrightError("Give only one of --list, --delete, --list-texts, --preview-text and --remove-text.")
    if text and remove_text:
        raise FontwrightError("Give --text or --remove-text, not both.")
    if list_readers:
        return _list(store)
    if delete:
        return _delete(store, _named(store, name))
    if list_texts:
        return _list_texts(store, _named(store, name))
    if preview_text:
        return print(
            "\n".join(texts.preview_text(store, _named(store, name), preview_text.name)) or "All of it is read."
        )
    if remove_text:
        return print(texts.remove_text(store, _named(store, name), remove_text.name))

    layout = enrolling.layout_parts(
        usual_size, usual_line_spacing, usual_line_length, usual_word_spacing, usual_letter_spacing
    )
    kept = enrolling.kept_parts(keep, axis)
    own_prose = None if text is None else read_prose(text)
    text_name = UNNAMED_TEXT if text is None else texts.text_name(text.name)
    store.require_writable()
    with serving.listening(host, port, public_url) as server:
        try:
            reader = store.reader(name)
        except UnknownReaderError:
            store.require_free(name)
            enrolment.require_in_range(trials, x_height)
            paper = protocol is enrolling.ProtocolName.ADAPTIFONT
            reader, own = enrolment.enrol(
                store,
                name,
                enrolling.chosen_space(space, words, model, seed, axis, paper),
                protocol=Protocol(protocol or Protocol.DEFAULT),
                language=language or enrolling.LanguageName.EN,
                search_trials=trials,
                x_height_px=x_height,
                usual=usual,
                text=own_prose,
                text_name=text_name,
                seed=seed,
                usual_layout=layout,
                kept=kept,
                plan=Plan(route or (Plan.SEARCH if paper else Plan.ANY)),
            )
        else:
            given = {"protocol": protocol, "language": language, "trials": trials, "x-height": x_height, "seed": seed}
            _require_same_settings(reader, given | {"route": route})
            _require_same_parts(reader, kept if keep else None)
            _require_same_space(store, reader, space, words, model, axis)
            if usual is not None or layout:
                change_usual(store, reader, usual, layout)
            own = None if own_prose is None else texts.add_text(store, reader, own_prose, text_name)

        if own:
            print(own.summary)
        reader = store.reader(name)
        url = server.site.origin + link(reader)
        progress = progress_line(reader, store.trials(reader), len(store.choices(reader)))
        print(f"Reader {reader.name!r}: {progress}. Usual font: {reader.settings.usual_name}.")
        print(f"Read at {url}")
        print("All is saved as you go. Press Ctrl-C to stop; the same command continues.", flush=True)
        server.run(create_app(store, server.site), url if browser else None)


def _require_same_settings(reader: "Reader", given: Mapping[str, object]) -> None:
    settings = reader.settings
    stored = {
        "protocol": settings.protocol,
        "language": settings.language,
        "trials": settings.search_trials,
        "x-height": settings.x_height_px,
        "seed": settings.seed,
        "route": settings.plan,
    }
    for option, value in given.items():
        if value is not None and value != stored[option]:
            raise _cannot_change(reader, f"--{option} {stored[option]}")


def _require_same_parts(reader: "Reader", kept: list[str] | None) -> None:
    from fontwright.reading.setting.space import LAYOUT_PARTS

    if kept is not None and reader.settings.layout_axes != tuple(part for part in LAYOUT_PARTS if part not in kept):
        raise _cannot_change(reader, "another --keep")


def _require_same_space(
    store: "Store", reader: "Reader", path: Path | None, words: str | None, model: Path | None, axes: list[str] | None
) -> None:
    """A space of words is not built again: the model that drew it may have been replaced since."""
    from fontwright.model.model import load_model
    from fontwright.reading.records import Protocol
    from fontwright.spaces import open_space, space_from_bytes
    from fontwright.spaces.words.space import WordSpace

    stored = store.file(reader, "space")
    space = space_from_bytes(stored)
    if isinstance(space, WordSpace):
        if path or (words is not None and words.casefold().split() != space.origin.words.casefold().split()):
            raise _cannot_change(reader, f"--words {space.origin.words!r}")
        if space.with_axes(axes).axes != space.axes or (
            model and load_model(model).description.id != space.origin.model
        ):
            raise _cannot_change(reader, "another --model or --axis")
    elif words is not None or model:
        raise _cannot_change(reader, "no --words")
    elif path or axes:
        opened = open_space(path, paper=reader.settings.protocol is Protocol.ADAPTIFONT, axes=axes)
        if opened.to_bytes() != stored:
            raise _cannot_change(reader, "another --space or --axis")


def _cannot_change(reader: "Reader", what: str) -> FontwrightError:
    return FontwrightError(
        f"Reader {reader.name!r} began with {what}, which cannot change. "
        "Leave the option out to continue, or start afresh under a new name: fontwright read NAME ..."
    )


def _named(store: "Store", name: str) -> "Reader":
    if not store.readers():
        raise FontwrightError(f"There are no readers in {store.path.parent}.")
    return store.reader(name)


def _list(store: "Store") -> None:
    from fontwright.reading.session.schedule import progress_line

    if not (readers := store.readers()):
        return print(f"There are no readers in {store.path.parent}.")
    for reader in readers:
        progress = progress_line(reader, store.trials(reader), len(store.choices(reader)))
        print(f"{reader.name}\t{reader.settings.protocol}\t{reader.settings.language}\t{progress}")


def _list_texts(store: "Store", reader: "Reader") -> None:
    from fontwright.reading.session.texts import added_texts

    lines = [f"{text.name}\t{text.unread} of {text.passages} passages unread" for text in added_texts(store, reader)]
    print("\n".join(lines) or f"Reader {reader.name!r} has added no text.")


def _delete(store: "Store", reader: "Reader") -> None:
    from fontwright.reading.books.shelf import books

    kept = "font, books" if books(store, reader) else "font"
    typer.confirm(f"Delete {reader.name!r}, with their {kept} and {len(store.trials(reader))} trials?", abort=True)
    store.delete(reader)
    print(f"Deleted {reader.name!r}.")
