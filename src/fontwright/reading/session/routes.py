"""Which route a reader is on, and which they may take from there."""

from collections.abc import Sequence

from fontwright.reading.records import Plan, Reader, Route, Trial

FIRST = {Plan.ANY: None, Plan.CHOOSE: Route.CHOOSE, Plan.BOTH: Route.CHOOSE, Plan.SEARCH: Route.SEARCH}
AFTER_CHOICES = {
    Plan.ANY: (Route.SEARCH, Route.TEST),
    Plan.CHOOSE: (Route.TEST,),
    Plan.BOTH: (Route.SEARCH,),
    Plan.SEARCH: (),
}


def current_route(reader: Reader) -> Route | None:
    """None until they have picked one, if they have the choice."""
    return reader.route or FIRST[reader.settings.plan]


def routes_on_offer(reader: Reader, trials: Sequence[Trial]) -> tuple[Route, ...]:
    """The search can be left for the choices until its first passage is shown."""
    route, plan = current_route(reader), reader.settings.plan
    if route is None:
        return Route.CHOOSE, Route.SEARCH
    if route is Route.CHOOSE:
        return () if reader.preferred is None else AFTER_CHOICES[plan]
    return (Route.CHOOSE,) if route is Route.SEARCH and plan is not Plan.SEARCH and not trials else ()
