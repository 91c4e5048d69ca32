"""The speed and memory of `fontwright generate`, and of the back end beside potrace and FontForge.

    python benchmarks/speed.py [whole_process] [back_end] [previews]

Needs Debian's potrace and python3-fontforge, and an idle machine.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

os.environ["OPENBLAS_NUM_THREADS"] = "1"

RUNS = 5
PROMPTS = ["sans", "elegant vintage", "blackletter", "formal"]
BASELINE = [sys.executable, "-c", "import numpy, fontTools.fontBuilder, PIL.Image"]
COMMAND = [str(Path(sys.executable).with_name("fontwright")), "generate"]
BITMAP_SIZE = 128  # pixels a side; fewer would flatter potrace with outlines that no one would keep
# Timed inside FontForge's Python, so that starting it does not count against it.
TOOL_CHAIN = """
import fontforge, json, subprocess, sys, time
started = time.perf_counter()
font = fontforge.font()
font.encoding = "UnicodeFull"
codes = json.loads(sys.argv[1])
subprocess.run(["potrace", "--svg", *(f"{code}.pbm" for code in codes)], check=True)
for code in codes:
    font.createChar(code).importOutlines(f"{code}.svg")
font.generate("font.ttf")
print(time.perf_counter() - started)
"""


def run(command, folder):
    """Seconds, processor seconds, and the peak megabytes of the largest process."""
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def whole_process(folder):
    for prompt in PROMPTS:
        runs = [(run(BASELINE, folder), run([*COMMAND, prompt, "--seed", str(n)], folder)) for n in range(RUNS)]
        for column, clock in enumerate(("by the clock", "of the processor")):
            baseline, ours = (median(pair[side][column] for pair in runs) for side in (0, 1))
            print(f"{prompt}: {ours:.2f} s {clock}, {ours / baseline:.1f} times the imports' {baseline:.3f} s")
        print(f"{prompt}: {median(pair[1][2] for pair in runs):.0f} MB, at most {max(pair[1][2] for pair in runs):.0f}")
    for count in (10, 100):
        seconds, busy, peak = run([*COMMAND, "sans", "--count", str(count), "-o", f"count{count}"], folder)
        print(f"--count {count}: {seconds:.1f} s, {busy / seconds:.1f} cores busy, {peak:.0f} MB")


def back_end(folder):
    import numpy as np
    from PIL import Image

    from fontwright.fontfile import FontInfo, build_font
    from fontwright.fontfile.trace import outlines_of
    from fontwright.generation import recipe_for, style_of

    for prompt in PROMPTS:
        recipe = recipe_for(prompt)
        glyphs, ours, theirs = recipe.model.field_decoder.fields(style_of(recipe).code), [], []
        for character, field in zip(glyphs.characters, glyphs.fields, strict=True):
            large = np.asarray(Image.fromarray(field).resize((BITMAP_SIZE, BITMAP_SIZE), Image.Resampling.BILINEAR))
            Image.fromarray(large <= 0).save(folder / f"{ord(character)}.pbm")
        command = ["/usr/bin/python3", "-c", TOOL_CHAIN, json.dumps([ord(c) for c in glyphs.characters])]
        for _ in range(RUNS):
            started = time.perf_counter()
            build_font(outlines_of(glyphs), FontInfo("Timed")).to_bytes()
            ours.append(time.perf_counter() - started)
            theirs.append(float(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout))
        print(f"{prompt}: glyphs to TTF {median(ours):.3f} s; potrace and FontForge {median(theirs):.3f} s")


def previews(_):
    """What a worker of the studio spends on a card, in processor time, which a busy machine hardly changes."""
    from fontwright.generation import recipe_for
    from fontwright.web.studio import jobs

    jobs.warm_up(None)
    for prompt in ["serif", "bold sans", "elegant thin", "monospace", "formal script", "playful", "art deco"]:
        seconds = []
        for seed in range(12):
            started = time.process_time()
            jobs.preview(recipe_for(prompt, seed), "Quiet harbours, bright mornings")
            seconds.append(time.process_time() - started)
        print(f"{prompt}: the first card {seconds[0]:.2f} s, twelve {sum(seconds):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        # The commands go first: a child's peak memory counts what this process held when it forked.
        for part in (whole_process, back_end, previews):
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                part(Path(temporary))
