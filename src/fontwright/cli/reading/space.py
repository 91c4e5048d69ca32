"""`fontwright space`: learn a font space, and write the font at a point of one."""

from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli.reading.enrolling import chosen_space
from fontwright.errors import FontwrightError
from fontwright.files import FONT_FILE, check_not_source, check_replaceable, portable_stem, unused_path, write_replacing

app = typer.Typer(help="Learn a font space, or write the font at a point of one.", no_args_is_help=True)


@app.command()
def fit(
    folder: Annotated[Path, typer.Argument(help="A folder of 2 to 200 text faces.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: FOLDER's name with .space.")] = None,
    rank: Annotated[int | None, typer.Option(min=1, max=5, help="Components. Default: by cross-validation.")] = None,
    plot: Annotated[
        Path | None, typer.Option(help="The cross-validation, as .png, .svg or .pdf. Default: beside the space.")
    ] = None,
    names: Annotated[str, typer.Option(help="Names for the components, parted by commas.")] = "",
    seed: Annotated[int, typer.Option(min=0, help="Chooses the holdouts.")] = 0,
) -> None:
    """Learn a space from a folder of fonts, by non-negative matrix factorisation."""
    from fontwright.sources.finding import FONT_SUFFIXES
    from fontwright.spaces.learned.faces import read_faces
    from fontwright.spaces.learned.factorise import BLOCKS, cross_validate
    from fontwright.spaces.learned.fit import features, fit_basis
    from fontwright.spaces.learned.rank_plot import PLOT_FILE, PLOT_FORMATS, plot_ranks
    from fontwright.spaces.learned.space import check_component_names, style_space
    from fontwright.spaces.storage import SPACE_FILE

    output = output or _unused(Path(f"{folder.resolve().name}.space"))
    if output.is_dir() or output.suffix.lower() in FONT_SUFFIXES:
        raise FontwrightError(f"“{output}” cannot hold a space. Name a file such as mine.space.")
    plot_path = plot or unused_path(output.with_name(f"{output.stem}-rank.png"))
    plot_format = plot_path.suffix.lower().lstrip(".")
    if plot_format not in PLOT_FORMATS or str(plot_path.resolve()).casefold() == str(output.resolve()).casefold():
        raise FontwrightError(f"The plot needs a name of its own that ends in .{' or .'.join(PLOT_FORMATS)}.")
    component_names = [name.strip() for name in names.split(",")] if names else []
    check_component_names(component_names)
    check_replaceable(output, SPACE_FILE)
    check_replaceable(plot_path, PLOT_FILE)

    faces = read_faces(folder, lambda reason: typer.echo(f"Skipped: {reason}", err=True))
    if len(faces) < BLOCKS and (plot or not rank):
        raise FontwrightError(f"Cross-validation needs at least {BLOCKS} fonts. With fewer, give --rank and no --plot.")
    errors = None
    if plot or not rank:
        typer.echo(f"Cross-validating the rank on {len(faces)} fonts ...", err=True)
        errors = cross_validate(features(faces), seed)
        rank = rank or errors.rank
        typer.echo("rank  fitted error  held-out error")
        for number, (fitted, held_out) in enumerate(zip(errors.fitted, errors.held_out, strict=True), start=1):
            mark = "  <- best" if number == errors.rank else ""
            typer.echo(f"{number:4}  {fitted.mean():12.2f}  {held_out.mean():14.2f}{mark}")

    typer.echo(f"Drawing the components at rank {rank} ...", err=True)
    basis = fit_basis(faces, rank, component_names)
    if rank == 1:
        typer.echo("At rank 1 the fonts make a single style. To move between them, give --rank 2 or more.", err=True)
    for index, name in enumerate(basis.names):
        nearest = sorted(basis.sources, key=lambda source: -source.shares[index])[:3]
        typer.echo(f"{name}: " + ", ".join(f"{source.name} {source.shares[index]:.0%}" for source in nearest))
    write_replacing(output, style_space(basis).to_bytes(), SPACE_FILE)
    typer.echo(f"Wrote {output}")
    if errors:
        write_replacing(plot_path, plot_ranks(errors, rank, plot_format), PLOT_FILE)
        typer.echo(f"Wrote {plot_path}")


@app.command()
def font(
    point: Annotated[
        list[str] | None, typer.Argument(help="A number from 0 to 1 for each axis. Default: the centre.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .ttf, .woff or .woff2 file. Default: the family's name.")
    ] = None,
    space: Annotated[
        Path | None, typer.Option(help="A file from `space fit`, or a variable font. Default: the shipped space.")
    ] = None,
    words: Annotated[str | None, typer.Option(help="Use the space of these words, as `read --words` does.")] = None,
    seed: Annotated[int | None, typer.Option(help="Varies the space of --words. Default: 0.")] = None,
    model: Annotated[Path | None, typer.Option(help="The model that draws --words. Default: the shipped one.")] = None,
    between: Annotated[tuple[str, str] | None, typer.Option(help="Two source fonts, in place of a point.")] = None,
    at: Annotated[float | None, typer.Option(min=0, max=1, help="How far between them. Default: 0.5.")] = None,
    paper: Annotated[bool, typer.Option("--paper", help="Use the paper's coordinates: amounts / 13.")] = False,
    axis: Annotated[list[str] | None, typer.Option(help="An axis to use, by name or tag. Repeatable.")] = None,
    family: Annotated[str, typer.Option(help="The new font's family name.")] = "Fontwright Text",
    show: Annotated[bool, typer.Option("--list", help="List the axes and source fonts, and write nothing.")] = False,
) -> None:
    """Write the font at a point of a space, or between two of its source fonts."""
    from fontwright.spaces import points
    from fontwright.spaces.protocol import describe

    if between and point:
        raise FontwrightError("Give a point or --between, not both.")
    if at is not None and not between:
        raise FontwrightError("--at goes with --between.")
    if words is not None and (between or paper):
        raise FontwrightError("--between and --paper are for spaces learned from fonts, not for --words.")
    if words is None and seed is not None:
        raise FontwrightError("--seed goes with --words.")
    check_not_source(output, space, model)
    # Only in the paper's coordinates is a straight line between two fonts an even blend of their components.
    opened = chosen_space(space, words, model, seed, axis, paper or bool(between and not axis))
    if show:
        lowest, highest = (opened.settings([end] * len(opened.axes)) for end in (0, 1))
        for name in opened.axes:
            typer.echo(f"{name}: {lowest[name]:.4g} to {highest[name]:.4g}")
        for name, landmark in opened.landmarks.items():
            typer.echo(" ".join(f"{value:.2f}" for value in landmark) + f"  {name}")
        return
    chosen = (
        points.between(opened, *between, 0.5 if at is None else at)
        if between
        else points.parse_point(opened, point or [])
    )
    sfnt = opened.font(chosen, family)
    output = output or _unused(Path(f"{portable_stem(family)}.ttf"))
    write_replacing(output, _in_format(sfnt, output.suffix.lower().lstrip(".")), FONT_FILE)
    typer.echo(f"Wrote {output}: {describe(opened.settings(chosen))}")


def _in_format(sfnt: bytes, wanted: str) -> bytes:
    from fontwright.fontfile.formats.editing import WEB_FORMATS, web_font

    if wanted == "ttf":
        return sfnt
    if wanted not in WEB_FORMATS:
        raise FontwrightError("The fonts of a space are written as .ttf, .woff or .woff2.")
    return web_font(sfnt, wanted)


def _unused(path: Path) -> Path:
    if path.exists():
        raise FontwrightError(f"{path} exists. Name the output with -o, to replace it or to keep it.")
    return path
