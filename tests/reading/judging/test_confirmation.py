from collections import Counter

from fontwright.reading.judging.confirmation import Pair, block_slots, filled_slots, finished_pairs, next_slot
from fontwright.reading.records import Arm, Outcome, Passage, Phase, Trial

PASSAGE = Passage("p", "word " * 100, "?", ("a", "b"), 0)


def read(trials, count=1, outcome=Outcome.COUNTED):
    for _ in range(count):
        slot = next_slot(3, trials)
        seconds = 20 if slot.arm is Arm.FOUND else 30
        where = {"arm": slot.arm, "block": slot.block, "pair": slot.pair}
        trials.append(Trial(len(trials) + 1, Phase.CONFIRM, PASSAGE, True, **where, outcome=outcome, seconds=seconds))
    return trials


def test_each_pair_shows_both_fonts_and_half_start_with_each():
    slots = block_slots(seed=5, block=2)
    assert [slot.pair for slot in slots] == sorted(2 * list(range(20, 30)))
    assert all(first.arm is not second.arm for first, second in zip(slots[::2], slots[1::2], strict=True))
    assert Counter(slot.arm for slot in slots[::2]) == {Arm.FOUND: 5, Arm.USUAL: 5}


def test_all_252_balanced_orders_occur_about_equally_often():
    orders = Counter(tuple(slot.arm for slot in block_slots(seed, block)) for seed in range(504) for block in range(10))
    assert len(orders) == 252
    assert sum((count - 20) ** 2 / 20 for count in orders.values()) < 326  # χ²(251) at p = 0.001


def test_a_voided_trial_is_repeated_and_never_counts():
    trials = read([], 3)
    due = next_slot(3, trials)
    for outcome in (Outcome.FAILED_CHECK, Outcome.TOO_FAST, Outcome.TOO_SLOW, Outcome.INTERRUPTED, Outcome.ASKING):
        read(trials, outcome=outcome)
    assert (next_slot(3, trials), filled_slots(trials)) == (due, 3)


def test_an_unreadable_font_fills_its_slot():
    pairs = finished_pairs(read(read([], outcome=Outcome.UNREADABLE), 19))
    assert pairs[0] in (Pair(0, 200), Pair(300, 0))


def test_only_whole_blocks_count():
    trials = read([], 39)
    assert finished_pairs(trials) == [Pair(found=300, usual=200)] * 10
    assert len(finished_pairs(read(trials))) == 20
    assert next_slot(3, trials).block == 2
