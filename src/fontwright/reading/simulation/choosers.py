"""How near the preference route comes to a simulated chooser's favourite setting.

A chooser's comfort is a simulated reader's bump, which has neither the shape nor the noise that the model assumes.
"""

import numpy as np

from fontwright.reading.records import Point
from fontwright.reading.searching.preference import CHOICES, Preference
from fontwright.reading.simulation.readers import Population, SimulatedReader

SECOND_BIAS = 0.3  # towards the setting seen second, in units of the wavering


def preferred(population: Population, wavering: float, seed: int, *, random_pairs: bool = False) -> float:
    """The share of the favourite's comfort at the answer. `wavering` is the SD of each look, as such a share."""
    chooser, preference = SimulatedReader(population, seed), Preference(population.dimensions, seed)
    luck, pairs = np.random.default_rng([seed, 3, 1]), np.random.default_rng([seed, 4, 1])

    def random_point() -> Point:
        return tuple(pairs.random(population.dimensions).tolist())

    for _ in range(CHOICES):
        first, second = (random_point(), random_point()) if random_pairs else preference.ask()
        felt = luck.normal([chooser.share(first), chooser.share(second) + SECOND_BIAS * wavering], wavering)
        preference.tell(*((first, second) if felt[0] > felt[1] else (second, first)))
    return chooser.share(preference.best())
