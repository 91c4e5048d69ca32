// The session's loop: the server says what is due, a screen does it, and the server says what is due next.

import { outOfPassages, problem, searchBegins, takeBreak, welcome, welcomeBack } from "./interludes.js";
import { updateMenu } from "./menu.js";
import { showProgress } from "./progress.js";
import { showResult } from "./result.js";
import { Outdated } from "./screen.js";
import { getStatus, NOT_FOUND, OUT_OF_STEP } from "./server.js";
import { offerStudio } from "./studio.js";
import { askQuestion, runTrial, takeOver } from "./trial.js";

// Each resolves to the next status.
const STAGES = {
  ready: runTrial,
  reading: takeOver,
  asking: askQuestion,
  result: showResult,
  out_of_passages: outOfPassages,
};

function interludeBefore(status, previous) {
  if (status.stage !== "ready" || status.number === previous?.number) return null;
  if (!previous) return status.number === 1 ? welcome : welcomeBack;
  if (previous.phase === "practice" && status.phase === "search") return searchBegins;
  return status.break_due ? takeBreak : null;
}

let previous = null;
let status = null;
for (;;) {
  try {
    status ??= await getStatus();
    document.documentElement.style.setProperty("--x", `${status.x_height_px}px`);
    await offerStudio(status);
    showProgress(status);
    updateMenu(status);
    const interlude = interludeBefore(status, previous);
    await interlude?.(status);
    previous = status;
    // An interlude has shown the feedback already.
    status = await STAGES[status.stage](interlude ? { ...status, feedback: null } : status);
  } catch (error) {
    status = null;
    if (error instanceof Outdated || error.status === OUT_OF_STEP) continue;
    await problem(error.message, { final: error.status === NOT_FOUND }).catch(() => {});
  }
}
