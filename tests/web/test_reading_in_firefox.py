import time

import pytest
from marionette_driver import Wait

# So that no test waits while a passage is "read", a key press is dated 25 s late.
SKIP_TIME = """
const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return real.call(this) + 25000; } });
"""
SHOWN = """
const passage = document.querySelector(".passage");
const { fontFamily, fontSize, lineHeight, wordSpacing } = getComputedStyle(passage);
const loaded = [...document.fonts].filter((face) => face.status === "loaded").map((face) => face.family);
return [passage.textContent, loaded.includes(fontFamily), ...[fontSize, lineHeight, wordSpacing].map(parseFloat)];
"""


def test_a_trial_is_shown_in_its_setting_timed_and_counted(server, firefox):
    def reach(screen):
        firefox.find_element("css selector", f"main[data-screen={screen}][data-settled]:not(:has(button:disabled))")

    def press(screen, key=" "):
        reach(screen)
        firefox.actions.sequence("key", "keyboard").send_keys(key).perform()

    firefox.set_window_rect(width=1280, height=1000)
    firefox.navigate(server.start("--seed", "1"))
    firefox.execute_script(SKIP_TIME, sandbox=None)
    press("welcome"), press("ready"), press("reading", "u")  # the first passage is in the usual font
    reach("ready")
    began = time.monotonic()
    press("ready")
    reach("reading")
    trial = server.trials[-1]
    text, in_its_font, *layout = firefox.execute_script(SHOWN, sandbox=None)
    assert (text, in_its_font) == (trial.passage.text, True)
    assert layout == pytest.approx([20, 32, 0.8], abs=0.02)  # the middle of each axis
    press("reading")
    press("question", str(trial.passage.answer + 1))
    Wait(firefox, timeout=120).until(lambda _: server.trials[-1].ended)
    assert server.trials[-1].outcome == "counted"
    assert 25.2 < server.trials[-1].seconds < 25 + time.monotonic() - began
