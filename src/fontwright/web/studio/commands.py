"""The command that makes the font on the page, and the font at an address that such a command names."""

import re
import shlex
import string
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import parse_qsl, urlencode

from fontwright.errors import FontwrightError
from fontwright.fontfile.info import FontInfo
from fontwright.generation import Recipe
from fontwright.generation.commands import command_for
from fontwright.generation.deriving.treatment import UNTREATED
from fontwright.model.model import load_model
from fontwright.reading.store.database import default_folder
from fontwright.web.studio.links import Link, link_in, recipe_of
from fontwright.web.studio.shelf import FOLDER_NAME, Shelf

BARE = re.compile(r"[A-Za-z0-9-][A-Za-z0-9._/=-]*")
# What one of sh, zsh, fish, PowerShell and cmd acts on between double quotes.
LIVE = re.compile(r"""["“”„$`\\!%]""")
WRAPPING = string.whitespace + "<>\"'“”\ufeff"


@dataclass(frozen=True)
class Files:
    """What a design is saved as."""

    name: str = ""
    format: Literal["ttf", "otf", "woff2", "ufo"] = "ttf"
    family: bool = False
    variable: bool = False


def chosen_name(typed: str) -> str | None:
    """None stands for a made-up one."""
    return FontInfo(typed.strip()).family if typed.strip() else None


def command(link: Link, recipe: Recipe, files: Files, shelf: Shelf, dropped: str = "") -> str:
    """For any shell. `dropped` is the name of the font file that the design starts from.

    A design that options cannot spell, or that has words which a shell would act on, is named by its address.
    """
    name = chosen_name(files.name)
    format = "designspace" if files.variable and files.format == "ufo" else files.format
    saving = ["--format", format] * (format != "ttf") + ["--family"] * files.family + ["--variable"] * files.variable
    typed = [link.words, link.with_words, link.redraw, name or "", dropped]
    if _has_options(recipe, dropped) and all(map(_is_inert, typed)):
        parts = shlex.split(command_for(recipe, dropped))[2:] + (["--name", name] if name else []) + saving
        return " ".join(["fontwright generate", *map(_quoted, parts)])
    address = "&".join(filter(None, [link.query, urlencode({"name": name} if name else {})]))
    parts = [] if recipe.model.is_shipped else ["--model", str(recipe.model.weights.path)]
    if link.sources and shelf.folder.parent != default_folder():
        parts += ["--data", str(shelf.folder.parent.resolve())]
    # Percent-encoding leaves nothing to act on.
    return " ".join([f'fontwright generate --address "{address}"', *map(_quoted, parts + saving)])


def design_at(address: str, model: Path | None, data: Path | None) -> tuple[Recipe, str | None]:
    """The recipe and the name in a whole address, or in its query."""
    parameters, loaded = dict(parse_qsl(_query_in(address))), load_model(model)
    link = link_in(parameters)
    if not (link.words or link.like):
        raise FontwrightError("That address names no font. Open one in the studio, and copy the address of its page.")
    if parameters.get("model", loaded.description.id) != loaded.description.id:
        raise FontwrightError("That address was made with another model. Give that one with --model.")
    shelf = Shelf((data or default_folder()) / FOLDER_NAME)
    return recipe_of(link, loaded, shelf), chosen_name(parameters.get("name", ""))


def _query_in(address: str) -> str:
    """As it is pasted: perhaps in brackets or quotes, or from a file of bookmarks, which is HTML."""
    whole = address.strip(WRAPPING).replace("&amp;", "&").partition("#")[0]
    before, _, after = whole.partition("?")
    return whole if "=" in before else after


def _has_options(recipe: Recipe, dropped: str) -> bool:
    partner = recipe.partner if recipe.share else None
    if recipe.prompt.text.startswith("-") or (partner and (partner.like or partner.strengths or partner.partner)):
        return False
    if not recipe.like:
        return True
    # A link rounds the font's style code, which then draws a letter or a stroke a little differently.
    anatomy = recipe.whole_anatomy
    uses_code = partner or anatomy.redrawn or anatomy.a or anatomy.g or not recipe.source
    return bool(dropped) and recipe.like.treatment == UNTREATED and not uses_code


def _is_inert(text: str) -> bool:
    return text.isprintable() and not LIVE.search(text)


def _quoted(part: str) -> str:
    """Only a path of the studio's own can be other than inert."""
    if BARE.fullmatch(part):
        return part
    return f'"{part}"' if _is_inert(part) else shlex.quote(part)
