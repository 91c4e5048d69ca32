// The session's loop: the server says what is due, a screen does it, and the server says what is due next.

import { runChoice } from "./choosing.js";
import { beforeChoices, outOfPassages, practiceEnds, problem, takeBreak, welcome, welcomeBack } from "./interludes.js";
import { updateMenu } from "./menu.js";
import { showProgress } from "./progress.js";
import { showResult } from "./result.js";
import { offerRoutes } from "./routes.js";
import { Outdated } from "./screen.js";
import { getStatus, NOT_FOUND, OUT_OF_STEP, takeRoute } from "./server.js";
import { offerStudio } from "./studio.js";
import { askQuestion, runTrial, takeOver } from "./trial.js";

// Each resolves to the next status.
const STAGES = {
  route: offerRoutes,
  choosing: runChoice,
  ready: runTrial,
  reading: takeOver,
  asking: askQuestion,
  result: showResult,
  out_of_passages: outOfPassages,
};

function interludeBefore(status, previous) {
  if (status.stage === "choosing") return previous?.stage === "choosing" ? null : beforeChoices;
  if (status.stage !== "ready") return null;
  if (status.number === 1) return previous?.phase ? null : welcome;
  if (status.number === previous?.number) return null;
  if (!previous) return welcomeBack;
  if (previous.phase === "practice" && status.phase !== "practice") return practiceEnds;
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
    const chosen = await interlude?.(status);
    previous = status;
    if (chosen?.value === "back") status = await takeRoute("choose");
    // An interlude has shown the feedback already.
    else status = await STAGES[status.stage](interlude ? { ...status, feedback: null } : status);
  } catch (error) {
    status = null;
    if (error instanceof Outdated || error.status === OUT_OF_STEP) continue;
    await problem(error.message, { final: error.status === NOT_FOUND }).catch(() => {});
  }
}
