"""`generate --text`: a wordmark, or a sheet of candidates that shows it."""

from collections.abc import Mapping
from pathlib import Path

import typer

from fontwright.errors import FontwrightError
from fontwright.files import check_replaceable, write_beside
from fontwright.fontfile.specimen import sheet
from fontwright.fontfile.wordmark import WORDMARK_FILE, missing_from, named, one_line
from fontwright.generation import Recipe, make_font
from fontwright.glyphs.repertoire import scripts_sentence

SHEET_SIZE, LONG_SIZE = 96, 56  # pixels
LONG_TEXT = 24  # characters


def wordmark_path(text: str | None, output: Path | None, count: int, other_options: bool) -> Path | None:
    """The SVG that the options ask for, if any. `other_options` says that some ask for font files."""
    is_svg = output is not None and output.suffix.lower() == ".svg"
    if text is not None:
        one_line(text)
    if count > 1 and is_svg:
        raise FontwrightError("With --count, -o is a folder. Choose a seed from its sheet, then write the SVG.")
    if count > 1 or (text is None and not is_svg):
        return None
    if text is None:
        raise FontwrightError('An SVG holds a wordmark, so give its text: --text "Whitaker & Co".')
    if other_options or (output and not is_svg):
        raise FontwrightError("--text writes one .svg file, and no font. With --count it is shown on the sheet.")
    if output:
        check_replaceable(output, WORDMARK_FILE)
    return output or Path("wordmark.svg")


def write_wordmark(recipe: Recipe, text: str, path: Path, is_named: bool, name: str | None) -> None:
    font = make_font(recipe, name)
    if missing := missing_from(font.to_bytes("otf"), one_line(text)):
        raise FontwrightError(f"This font has no {named(missing)}. {scripts_sentence(font.design.characters)}")
    wordmark = font.wordmark(text)
    path = wordmark.save(path) if is_named else write_beside(path, wordmark.svg.encode())
    if recipe.model.families:
        typer.echo(recipe.model.families.sentence_on(font.to_bytes("otf")))
    typer.echo(f"Set in {font.info.family}, with seed {recipe.seed}:\n{path}")


def write_text_sheet(fonts: Mapping[str, bytes], text: str, folder: Path) -> None:
    """A font that cannot set the text is named, and left off."""
    line, rows = one_line(text), []
    for caption, font in fonts.items():
        if missing := missing_from(font, line):
            typer.echo(f"The sheet lacks {caption}, which has no {named(missing)}.")
        else:
            rows.append((caption, [font]))
    if not rows:
        raise FontwrightError("None of these fonts can set that text, so there is no sheet.")
    picture = sheet(rows, line, LONG_SIZE if len(line) > LONG_TEXT else SHEET_SIZE)
    typer.echo(write_beside(folder / "specimen.png", picture))
