"""`fontwright generate`, `labels` and `blend`."""

import textwrap
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fontwright.cli.making.steering import say_shortfalls, steered, with_steering, write_drawings
from fontwright.cli.options import FormatOption, InstanceOption, MemberOption, ModelOption, SpecimenOption, one_thread
from fontwright.errors import FontwrightError
from fontwright.files import check_not_source, write_beside

if TYPE_CHECKING:
    from fontwright.generation import Recipe

MAX_COUNT = 10_000
FONTS_ON_A_SHEET = 40
CAPITAL_LINES = ("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "FIVE QUIET JUGGLERS")


@with_steering
def generate(
    context: typer.Context,
    words: Annotated[
        list[str] | None, typer.Argument(help="What the font should look like: elegant vintage, bold:0.5.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .ttf, .otf, .woff2, .ufo or .svg file, or a folder.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Each seed gives another font.")] = 0,
    count: Annotated[int, typer.Option(min=1, max=MAX_COUNT, help="Fonts to make, from that seed on.")] = 1,
    family: Annotated[
        bool, typer.Option("--family", help="Regular, Bold, Italic and Bold Italic; if variable, the italic.")
    ] = False,
    variable: Annotated[
        bool, typer.Option("--variable", help="A text face in every weight, as ttf, woff2 or designspace.")
    ] = False,
    like: Annotated[Path | None, typer.Option(help="A font file to start from. Words then say what to change.")] = None,
    member: MemberOption = None,
    instance: InstanceOption = None,
    name: Annotated[str | None, typer.Option(help="The name in font menus. Default: a made-up one.")] = None,
    text: Annotated[str | None, typer.Option(help="Write it as an SVG wordmark; with --count, on the sheet.")] = None,
    format: FormatOption = None,
    specimen: SpecimenOption = True,
    model: ModelOption = None,
    address: Annotated[str | None, typer.Option(help="In place of words: a font's address in the studio.")] = None,
    data: Annotated[Path | None, typer.Option(help="With --address: the studio's --data, if it had one.")] = None,
    **steering: Any,
) -> None:
    """Make a new font from impression words, or like a font of yours."""
    if address is not None and (words or like or seed or count > 1 or any(steering.values())):
        context.fail("An address holds a whole design, so only options for its files go with --address.")
    if data is not None and address is None:
        context.fail("--data goes with --address.")
    if not words and like is None and address is None:
        context.fail("Missing argument: give words that describe the font, or --like FONT.")
    one_thread()
    from fontwright.cli.making.saving import SOURCE_SUFFIXES, chosen_format
    from fontwright.cli.making.wordmark import wordmark_path, write_wordmark
    from fontwright.generation.api import face_for, recipe_like

    if count > 1 and name is not None:
        raise FontwrightError("--name names one font or family, so it does not go with --count.")
    svg = wordmark_path(text, output, count, family or variable or bool(format))
    format = "svg" if svg else chosen_format(output, format, folder=count > 1, variable=variable)
    has_sheet = specimen and f".{format}" not in SOURCE_SUFFIXES
    if text and count > 1 and not has_sheet:
        raise FontwrightError("--text is shown on the sheet, and these options make none.")
    check_not_source(output, like)
    check_not_source(output, steering["with_like"])
    face = face_for(like, member, instance)
    if address is None:
        recipe = steered(recipe_like(face, words or "", seed, model), steering, count)
    else:
        from fontwright.web.studio.commands import design_at

        recipe, its_name = design_at(address, model, data)
        name = name or its_name
    if family:
        recipe.model.check_codes("make a family")
    if face:
        typer.echo(f"Like {like}: {face.caption}\n{_sentence_on_source(recipe)}")
    if recipe.derived:
        whose = "that font" if face and not steering["with_like"] else "each font that it starts from"
        typer.echo(f"The licence of {whose} governs the result. Check that it allows this.")
    if recipe.prompt.text:
        typer.echo(recipe.explained.explain())
    say_shortfalls(recipe, variable, count)
    if svg and text:
        write_wordmark(recipe, text, svg, output is not None, name)
        write_drawings(recipe, steering, svg, text)
    elif count == 1:
        write_drawings(recipe, steering, _generate_one(recipe, output, format, family, variable, name, specimen))
    else:
        _generate_many(recipe, count, output or Path("fonts"), format, family, variable, text, has_sheet)


def labels(model: ModelOption = None) -> None:
    """List the impressions that a model knows. Everyday words are understood through these."""
    from fontwright.model.model import load_model

    typer.echo(textwrap.fill(" ".join(load_model(model).description.offered), 100, break_on_hyphens=False))


def blend(
    first: Annotated[str, typer.Argument(help="The words to start from, in quotes.")],
    second: Annotated[str | None, typer.Argument(help="The words to end at. Default: the same.")] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder.")] = Path("blend"),
    steps: Annotated[int, typer.Option(help="Fonts to make, both ends included.")] = 7,
    seed: Annotated[int, typer.Option(help="The seed to start from.")] = 0,
    to_seed: Annotated[
        int | None, typer.Option(help="The seed to end at. Default: the same, or with one prompt the next.")
    ] = None,
    format: FormatOption = None,
    specimen: SpecimenOption = True,
    model: ModelOption = None,
) -> None:
    """Make the steps between two prompts, or between two seeds."""
    one_thread()
    from fontwright.cli.making.saving import chosen_format, save_css, save_unnamed
    from fontwright.generation import make_blend, recipe_for

    format = chosen_format(output, format, folder=True)
    start = recipe_for(first, seed, model)
    to_seed = seed + (second is None) if to_seed is None else to_seed
    end = recipe_for(first if second is None else second, to_seed, start.model)
    typer.echo("\n".join(dict.fromkeys(one.explained.explain() for one in (start, end))))
    shown = {}
    for step, font in enumerate(make_blend(start, end, steps), 1):
        path = save_unnamed(font, output / f"step-{step:0{len(str(steps))}}.{format}")
        typer.echo("\n".join(map(str, [path, *save_css([font], [path], path.with_suffix(".css"))])))
        if specimen and step <= FONTS_ON_A_SHEET:
            shown[f"step {step}"] = font.to_bytes()
    if shown:
        _write_sheet(shown, output, capitals=False)


def _generate_one(
    recipe: "Recipe", output: Path | None, format: str, family: bool, variable: bool, name: str | None, specimen: bool
) -> Path:
    from fontwright.cli.making.saving import default_stem, is_folder, save_css, save_styles, save_unnamed
    from fontwright.fontfile import specimen as pictures
    from fontwright.generation import make_fonts
    from fontwright.glyphs.repertoire import scripts_sentence

    fonts = make_fonts(recipe, name, family, variable)
    named = output is not None and not is_folder(output)
    path = output if output and named else (output or Path()) / f"{default_stem(fonts[0])}.{format}"
    if variable and not named:
        paths = [save_unnamed(font, path.with_stem(font.file_stem)) for font in fonts]
    elif family:
        paths = save_styles(fonts, path)
    else:
        paths = [path := fonts[0].save(path) if named else save_unnamed(fonts[0], path)]
    paths += save_css(fonts, paths, path.with_suffix(".css"))
    if specimen:
        if variable:
            picture = pictures.instances([font.to_bytes() for font in fonts])
        elif family:
            picture = pictures.sheet([(font.info.style, [font.to_bytes()]) for font in fonts], pictures.PANGRAM)
        elif recipe.model.draws_bitmaps:
            picture = pictures.sheet([(fonts[0].info.family, [fonts[0].to_bytes()])], "\n".join(CAPITAL_LINES), 96)
        else:
            picture = pictures.specimen(fonts[0].to_bytes(), f"{fonts[0].info.family}, seed {recipe.seed}")
        paths.append(write_beside(path.with_suffix(".png"), picture))
    typer.echo(scripts_sentence(fonts[0].design.characters))
    if recipe.model.families:
        typer.echo(recipe.model.families.sentence_on(fonts[0].to_bytes()))
    typer.echo(f"Made {fonts[0].info.family}, with seed {recipe.seed}:")
    typer.echo("\n".join(map(str, paths)))
    return path


def _generate_many(
    recipe: "Recipe",
    count: int,
    folder: Path,
    format: str,
    family: bool,
    variable: bool,
    text: str | None,
    has_sheet: bool,
) -> None:
    from fontwright.cli.making.batch import Batch
    from fontwright.cli.making.wordmark import write_text_sheet
    from fontwright.generation.recipe import check_seed

    check_seed(recipe.seed + count - 1)
    firsts: dict[str, Path] = {}
    without: Counter[str] = Counter()
    seeds = range(recipe.seed, recipe.seed + count)
    batch = Batch(recipe, folder, format, family, variable)
    for number, (paths, lacking) in zip(seeds, batch.run(seeds), strict=True):
        without.update(lacking)
        typer.echo("\n".join(map(str, paths)))
        if len(firsts) < FONTS_ON_A_SHEET:
            firsts[f"seed {number}"] = paths[0]
    for script, number in () if text else without.items():  # a sheet with a text says what it lacks of that
        typer.echo(f"{number} of the {count} have no {script} letters.")
    shown = {caption: path.read_bytes() for caption, path in firsts.items() if has_sheet}
    if text:
        write_text_sheet(shown, text, folder)
    elif shown:
        _write_sheet(shown, folder, recipe.model.draws_bitmaps)


def _sentence_on_source(recipe: "Recipe") -> str:
    if recipe.source:
        count = len(recipe.source.borrowed)
        return "The result is made from its outlines." + f" The model adds {count} glyphs that it lacks." * bool(count)
    why = "" if recipe.like and recipe.like.source else "Its outlines are too intricate to work on. "
    return f"{why}The model draws a new design near to it."


def _write_sheet(fonts: dict[str, bytes], folder: Path, capitals: bool) -> None:
    from fontwright.fontfile.specimen import PANGRAM, sheet

    text = PANGRAM.upper().removesuffix(".") if capitals else PANGRAM
    picture = sheet([(caption, [font]) for caption, font in fonts.items()], text)
    typer.echo(write_beside(folder / "specimen.png", picture))
