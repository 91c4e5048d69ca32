"""`fontwright describe`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli.options import InstanceOption, MemberOption, ModelOption, one_thread
from fontwright.errors import FontwrightError

BAR_LENGTH = 20
USUALLY_SHOWN = 10
SHOWN_FROM = 0.2  # probability
DECIMALS = 6


def describe(
    fonts: Annotated[list[str], typer.Argument(help="TTF, OTF, WOFF, WOFF2, TTC or OTC files.", metavar="FONT...")],
    as_json: Annotated[bool, typer.Option("--json", help="Every label's probability, as JSON.")] = False,
    top: Annotated[int | None, typer.Option(min=1, help="Labels to list. Default: the likely ones.")] = None,
    with_nearest: Annotated[
        bool, typer.Option("--nearest", help="Name the nearest training families with --json or --top too.")
    ] = False,
    member: MemberOption = None,
    instance: InstanceOption = None,
    model: ModelOption = None,
) -> None:
    """Tell the impressions of font files."""
    if as_json and top:
        raise typer.BadParameter("--json gives every label, so it does not go with --top.")
    one_thread()
    from fontwright.model.codes.families import sentence
    from fontwright.model.describing import check_describes, describe_glyphs
    from fontwright.model.model import load_model
    from fontwright.sources.faces import open_face

    loaded = load_model(model)
    check_describes(loaded)
    if with_nearest and not loaded.families:
        raise FontwrightError("This model has no table of its training families. Train it again to give it one.")
    entries, refusals, gap = [], [], ""
    for file in fonts:
        try:
            face = open_face(Path(file), member, instance)
        except FontwrightError as error:  # one symbol font among *.ttf should not hide the rest
            refusals.append(str(error))
            continue
        impressions = describe_glyphs(face.letters, loaded)
        nearest = loaded.families.nearest(face.letters) if loaded.families else []
        if as_json:
            if face.choice:
                typer.echo(f"{file}: {face.caption}", err=True)
            entry: dict[str, object] = {"file": file, "impressions": _rounded(impressions)}
            if with_nearest:
                entry["nearest"] = _rounded({one.family: one.share for one in nearest})
            entries.append(entry)
        else:
            typer.echo(f"{gap}{file}: {face.caption}\n{_table(impressions, top)}")
            if nearest and (with_nearest or not top):
                typer.echo(f"  {sentence(nearest)}")
            gap = "\n"
    if refusals:
        raise FontwrightError(" ".join(refusals))
    if as_json:
        typer.echo(json.dumps(entries, indent=2))


def _rounded(shares: dict[str, float]) -> dict[str, float]:
    return {name: round(share, DECIMALS) for name, share in shares.items()}


def _table(impressions: dict[str, float], top: int | None) -> str:
    """`impressions` has the likeliest first."""
    likely = sum(probability >= SHOWN_FROM for probability in impressions.values())
    certain = sum(probability >= 0.5 for probability in impressions.values())
    rows = list(impressions.items())[: top or max(1, certain, min(likely, USUALLY_SHOWN))]
    width = max(len(label) for label, _ in rows)
    return "\n".join(f"  {label:{width}}  {p:.2f}  {'#' * round(BAR_LENGTH * p)}".rstrip() for label, p in rows)
