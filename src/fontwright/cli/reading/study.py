"""`fontwright study`: the reading session for participants at home."""

from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli import serving
from fontwright.cli.reading import enrolling
from fontwright.errors import FontwrightError

app = typer.Typer(help="Run the reading session as a study, with participants at home.", no_args_is_help=True)

Folder = Annotated[Path, typer.Argument(help="The study's own folder, which holds all its data.")]


@app.command()
def create(
    folder: Folder,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Participants, by name or by a code of yours.")
    ] = None,
    names_file: Annotated[
        Path | None, typer.Option("--names", metavar="FILE", help="A text or CSV file with one name on each line.")
    ] = None,
    participants: Annotated[
        int, typer.Option(min=0, help="So many with numbers for names: P001, P002. The overview can add more.")
    ] = 0,
    title: Annotated[str | None, typer.Option(help="Shown on the overview.", show_default="the folder's name")] = None,
    usual: enrolling.Usual = None,
    usual_size: enrolling.UsualSize = None,
    usual_line_spacing: enrolling.UsualLineSpacing = None,
    usual_line_length: enrolling.UsualLineLength = None,
    usual_word_spacing: enrolling.UsualWordSpacing = None,
    usual_letter_spacing: enrolling.UsualLetterSpacing = None,
    route: enrolling.Route = None,
    keep: enrolling.Keep = None,
    language: enrolling.Language = None,
    words: enrolling.Words = None,
    model: enrolling.Model = None,
    space: enrolling.Space = None,
    axis: enrolling.Axes = None,
    protocol: enrolling.Protocol = None,
    trials: enrolling.Trials = None,
    x_height: enrolling.XHeight = None,
    seed: enrolling.Seed = None,
) -> None:
    """Fix a study's settings, and enrol its first participants."""
    from fontwright.reading.records import Plan, Protocol
    from fontwright.reading.session.claims import outlook
    from fontwright.reading.session.enrolment import require_in_range, set_up
    from fontwright.reading.setting.space import SettingSpace
    from fontwright.reading.study import StudyStore

    names = _given_names(names or [], names_file)
    title = folder.resolve().name if title is None else title
    StudyStore.require_possible(folder, title, names, participants)
    require_in_range(trials, x_height)
    layout = enrolling.layout_parts(
        usual_size, usual_line_spacing, usual_line_length, usual_word_spacing, usual_letter_spacing
    )
    chosen = enrolling.chosen_space(space, words, model, seed, axis, protocol is enrolling.ProtocolName.ADAPTIFONT)
    setup = set_up(
        chosen,
        protocol=Protocol(protocol or Protocol.DEFAULT),
        language=language or enrolling.LanguageName.EN,
        search_trials=trials,
        x_height_px=x_height,
        usual=usual,
        seed=seed,
        usual_layout=layout,
        kept=enrolling.kept_parts(keep, axis),
        plan=Plan(route or Plan.SEARCH),
    )
    store = StudyStore.create(
        folder,
        title,
        setup.settings,
        space=chosen.to_bytes(),
        usual=setup.usual,
        names=names,
        numbered=participants,
    )
    print(f"Created {store.study().title!r}. Participants: {len(store.readers())}.")
    print(f"Usual font: {setup.settings.usual_name}. Axes: {', '.join(SettingSpace(chosen, setup.settings).axes)}.")
    ahead, plan = outlook(setup.settings, ()), setup.settings.plan
    choosing = "" if plan is Plan.SEARCH else f"The choices take about {ahead.choice_minutes} minutes. "
    searching = "" if plan is Plan.CHOOSE else f"The search takes about {ahead.search_minutes} minutes. "
    print(choosing + searching + ahead.test)
    print(f"`fontwright study serve` on {folder} gives the links.")


def _given_names(arguments: list[str], file: Path | None) -> list[str]:
    from fontwright.files import decode_text
    from fontwright.reading.study.name_lists import MAX_LIST_BYTES, argued_names, listed_names

    if file is None:
        return argued_names(arguments)
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_LIST_BYTES + 1)
    except OSError as error:
        raise FontwrightError(f"Cannot read {file}: {error.strerror}.") from error
    if len(data) > MAX_LIST_BYTES:
        raise FontwrightError(f"{file} is larger than {MAX_LIST_BYTES // 1000} kB, the limit for a list of names.")
    if not (listed := listed_names(decode_text(data, file))):
        raise FontwrightError(f"{file} holds no names.")
    return argued_names(arguments) + listed


@app.command()
def serve(
    folder: Folder,
    new_link: Annotated[
        bool, typer.Option("--new-link", help="Replace the overview's link, if it has leaked.")
    ] = False,
    host: serving.Host = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, show_default="8347", rich_help_panel=serving.PANEL)
    ] = None,
    public_url: serving.PublicUrl = None,
    browser: serving.Browser = True,
) -> None:
    """Serve the participants' sessions, and your overview with their links."""
    from fontwright.reading.study import StudyStore
    from fontwright.web.server import DEFAULT_PORT
    from fontwright.web.study.app import create_study_app
    from fontwright.web.study.routes import overview_link

    store = StudyStore(folder)
    store.require_writable()
    # Never another port than the one expected: links that have been sent out would lead nowhere.
    with serving.listening(host, DEFAULT_PORT if port is None else port, public_url, shared=True) as server:
        if new_link:
            store.replace_overview_token()
        url = server.site.origin + overview_link(store.study())
        print(f"Your overview, with the participants' links: {url}")
        print("Keep it to yourself. Press Ctrl-C to stop; the same command continues with the same links.", flush=True)
        server.run(create_study_app(store, server.site), url if browser else None)
