// The last trial's outcome in words.

import { element } from "../dom.js";

const UNTIMED = {
  unreadable: ["Marked unreadable", "That counts against it."],
  interrupted: ["Not counted", "The page was left or lost the focus while the clock ran."],
  too_fast: ["Not counted", "That was too quick to be reading. Read every word before you stop the clock."],
  too_slow: ["Not counted", "That took so long that something else must have come up."],
};

export function feedbackNote({ feedback, language }) {
  if (!feedback) return null;
  const { outcome, lapsed, correct, right_answer: rightAnswer, words_per_minute: speed, score } = feedback;
  if (lapsed) return note(false, "Not counted", "The question waited too long to be fair. It is not a wrong answer.");
  if (outcome in UNTIMED) return note(false, ...UNTIMED[outcome]);
  const answer = rightAnswer && ["The answer was “", element("span", { lang: language }, rightAnswer), "”."];
  if (score) {
    const parts = `${score.words_per_minute} words a minute, ${score.detections} of ${score.targets} words found. `;
    return note(correct, `${score.points} points`, parts, answer ?? "Right answer.");
  }
  if (answer) return note(false, "Wrong answer, so not counted", answer);
  if (speed) return note(true, `${speed} words a minute`, "on the last passage, and the right answer");
  return note(true, correct ? "Right answer" : "Saved");
}

function note(good, title, ...detail) {
  return element(good ? "p.note" : "p.note.void", { id: "feedback" }, element("strong", {}, title), ...detail);
}
