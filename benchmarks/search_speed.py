"""The CPU time that each search takes to choose the hundredth font, with a simulated reader.

python benchmarks/search_speed.py
"""

import statistics
import time

from fontwright.reading import Search
from fontwright.reading.searching.adaptifont import PaperSearch
from fontwright.reading.simulation.readers import Population, SimulatedReader
from fontwright.spaces import default_space, paper_space

TIMED_TRIALS = range(90, 110)

for method, kind, space in (("default", Search, default_space()), ("adaptifont", PaperSearch, paper_space())):
    dimensions = len(space.axes)
    reader = SimulatedReader(Population(dimensions=dimensions), seed=0)
    search = kind(dimensions, 0, space.allows)
    waits = []
    for _ in range(TIMED_TRIALS.stop):
        start = time.process_time()
        point = search.ask()
        waits.append(1000 * (time.process_time() - start))
        search.tell(point, reader.read(reader.share(point)))
    late = waits[TIMED_TRIALS.start :]
    print(f"{method}: median {statistics.median(late):.0f} ms, longest {max(late):.0f} ms")
