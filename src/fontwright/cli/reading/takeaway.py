"""`fontwright takeaway`: a reader's setting for an e-reader, a browser, or a book of their own."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fontwright import files
from fontwright.errors import FontwrightError

if TYPE_CHECKING:
    from fontwright.takeaway.kit import Kit

PACKED_SUFFIXES = (".zip", ".xpi")
PACKED_EXTENSION = files.Kind("an extension that Fontwright wrote", rb"PK.{28}manifest\.json.*setting\.js")

app = typer.Typer(help="Take your reading font and layout to an e-reader, your browser, or a book of your own.")

Name = Annotated[str | None, typer.Option("--reader", help="Whose setting. Not needed with only one reader.")]
Data = Annotated[Path | None, typer.Option(help="The folder of readers' data, if not the usual one.")]


@app.command()
def fonts(
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder, such as an e-reader's fonts.")] = Path(
        "reading-fonts"
    ),
    name: Name = None,
    data: Data = None,
) -> None:
    """Write your font in four linked styles, with your spacing built in and the steps for each e-reader."""
    from fontwright.takeaway.e_reader import font_files

    files.check_writable(output / "font.ttf")
    made = {output / file_name: content for file_name, content in font_files(_kit(name, data)).items()}
    for path in made:
        if path.suffix == ".ttf":
            files.check_replaceable(path, files.FONT_FILE)
    for path, content in made.items():
        if path.suffix == ".ttf":
            files.write_atomically(path, content)
        typer.echo(path if path.suffix == ".ttf" else files.write_beside(path, content))


@app.command()
def extension(
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder, or a .zip file for Firefox.")] = Path(
        "reading-extension"
    ),
    name: Name = None,
    data: Data = None,
) -> None:
    """Write a browser extension that sets web pages in your font and layout."""
    from fontwright.takeaway.extension import extension_files
    from fontwright.takeaway.kit import zipped
    from fontwright.takeaway.steps import BROWSER_GUIDES, BROWSER_USE, as_text

    if output.suffix.lower() in PACKED_SUFFIXES:
        files.check_replaceable(output, PACKED_EXTENSION)
        files.write_atomically(output, zipped(extension_files(_kit(name, data))))
    else:
        with files.staged_sealed(output) as folder:
            folder.mkdir()
            for file_name, content in extension_files(_kit(name, data)).items():
                (folder / file_name).write_bytes(content)
    typer.echo(as_text(str(output), BROWSER_USE, BROWSER_GUIDES), nl=False)


@app.command()
def book(
    epub: Annotated[Path, typer.Argument(help="An EPUB without DRM. It is never changed.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The copy. By default it is beside the book.")
    ] = None,
    name: Name = None,
    data: Data = None,
) -> None:
    """Write a copy of an EPUB in your font and layout."""
    from fontwright.epub import read_book
    from fontwright.takeaway.book import RESTYLED, restyled_book, restyled_name

    original = read_book(epub)
    if output is None or output.is_dir():
        output = files.unused_path((output or epub.parent) / restyled_name(epub.name))
    files.check_not_source(output, epub)
    if output.suffix.lower() != ".epub":
        raise FontwrightError(f"The copy's name must end in .epub, and {output} does not.")
    files.check_replaceable(output, RESTYLED)
    files.write_atomically(output, restyled_book(original, _kit(name, data)))
    typer.echo(output)


def _kit(name: str | None, data: Path | None) -> "Kit":
    from fontwright.reading.session import Session
    from fontwright.reading.store import Store
    from fontwright.takeaway.kit import Kit

    store = Store(data)
    readers = store.readers() if name is None else [store.reader(name)]
    if not readers:
        raise FontwrightError(f"There are no readers in {store.path.parent}. `fontwright read` starts one.")
    if len(readers) > 1:
        known = ", ".join(repr(reader.name) for reader in readers)
        raise FontwrightError(f"Say whose setting with --reader. The readers are {known}.")
    return Kit.of(Session(store, readers[0]))
