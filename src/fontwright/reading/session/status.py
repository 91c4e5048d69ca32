"""What a reader may see of their session now. It holds no seed, no arm and no answer to an open question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from fontwright.reading.judging.confirmation import FIRST_BLOCKS, TRIALS_PER_BLOCK
from fontwright.reading.judging.verdict import Finding
from fontwright.reading.records import Outcome, Passage, Phase, Protocol, Reader, Route, Settings, Trial
from fontwright.reading.session.claims import Claim, Outlook, Standing, outlook, subject
from fontwright.reading.session.feedback import Feedback, feedback
from fontwright.reading.session.outcomes import seconds_to_answer
from fontwright.reading.session.routes import current_route, routes_on_offer
from fontwright.reading.session.schedule import (
    Progress,
    break_due,
    current_phase,
    has_setting,
    next_trial,
    stretches,
    unread,
)
from fontwright.reading.setting.differences import Row
from fontwright.reading.setting.samples import sample


class Stage(StrEnum):
    ROUTE = "route"  # the reader has yet to pick one
    CHOOSING = "choosing"
    READY = "ready"  # the next trial can start
    READING = "reading"  # a passage is open, in this tab or another
    ASKING = "asking"
    RESULT = "result"
    OUT_OF_PASSAGES = "out_of_passages"


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[str, ...]
    seconds_left: float


@dataclass(frozen=True)
class Result:
    standing: Standing
    finding: Finding
    headline: str
    explanation: str
    differed: str
    rows: tuple[Row, ...]
    gain: float | None
    low: float | None
    high: float | None
    settled: bool
    blocks_on_offer: int | None  # the total that the reader may ask for now
    passages_on_offer: int


@dataclass(frozen=True)
class Status:
    name: str
    protocol: Protocol
    language: str
    usual_name: str
    x_height_px: float
    subject: str  # what is sought: a "font" or a "setting"
    stage: Stage
    route: Route | None
    routes: tuple[Route, ...]  # on offer
    outlook: Outlook
    choice: int  # the number of the next
    sample: str  # an untimed text to show a setting in
    phase: Phase | None
    progress: tuple[Progress, ...]
    number: int  # of the open trial, or else of the next
    category: str  # of the next trial's key-press task; empty if it has none
    break_due: bool
    passages_left: int
    has_font: bool
    feedback: Feedback | None
    question: Question | None
    result: Result | None
    words: str | None = None  # that the font space was built from
    in_study: bool = False
    usual_may_change: bool = False


def status(
    reader: Reader,
    trials: Sequence[Trial],
    choices: int,
    own: Sequence[Passage],
    now: float,
    claim: Callable[[], Claim],
) -> Status:
    """`choices` is the number made. `claim` is called only where there is a result."""
    settings, route, phase = reader.settings, current_route(reader), current_phase(reader, trials)
    opened = trials[-1] if trials and not trials[-1].ended else None
    upcoming = None if opened else next_trial(reader, trials, own, now)
    if route is None:
        stage = Stage.ROUTE
    elif route is Route.CHOOSE and reader.preferred is None:
        stage = Stage.CHOOSING
    elif opened:
        stage = Stage.READING if opened.outcome is Outcome.READING else Stage.ASKING
    elif upcoming:
        stage = Stage.READY
    else:
        stage = Stage.OUT_OF_PASSAGES if phase else Stage.RESULT
    left = len(unread(settings, trials, own))
    asking = opened and stage is Stage.ASKING
    return Status(
        name=reader.name,
        protocol=settings.protocol,
        language=settings.language,
        usual_name=settings.usual_name,
        x_height_px=settings.x_height_px,
        subject=subject(reader),
        stage=stage,
        route=route,
        routes=routes_on_offer(reader, trials),
        outlook=outlook(settings, trials),
        choice=choices + 1,
        sample=sample(settings.language, choices + 1),
        phase=phase,
        progress=stretches(reader, trials, choices),
        number=opened.number if opened else len(trials) + 1,
        category=task_category(settings, upcoming) if upcoming else "",
        break_due=upcoming is not None and break_due(trials, upcoming),
        passages_left=left,
        has_font=has_setting(reader, trials),
        feedback=feedback(settings.protocol, trials),
        question=_question(trials[-1], now) if asking else None,
        result=_result(reader, claim(), left) if stage is Stage.RESULT else None,
    )


def task_category(settings: Settings, trial: Trial) -> str:
    """The category whose words the reader signals by key press. Only the paper's protocol has that task."""
    return trial.passage.category if settings.protocol is Protocol.ADAPTIFONT else ""


def _question(trial: Trial, now: float) -> Question:
    return Question(trial.passage.question, trial.passage.options, seconds_to_answer(trial, now))


def _result(reader: Reader, claim: Claim, passages_left: int) -> Result:
    found = claim.verdict
    wanted = 0 if found.settled or reader.found is None else 1 if reader.blocks else FIRST_BLOCKS
    more = min(wanted, passages_left // TRIALS_PER_BLOCK)
    return Result(
        standing=claim.standing,
        finding=found.finding,
        headline=claim.headline,
        explanation=claim.explanation,
        differed=claim.differed,
        rows=claim.rows,
        gain=found.gain,
        low=found.low,
        high=found.high,
        settled=found.settled,
        blocks_on_offer=reader.blocks + more if more else None,
        passages_on_offer=more * TRIALS_PER_BLOCK,
    )
