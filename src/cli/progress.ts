import { complete, type Work } from "../scenario/work.ts";

/** Milliseconds between updates. */
const INTERVAL = 200;

/** Does the work, with its progress on standard error if that is a terminal. */
export function finish<Result>(work: Work<Result>): Result {
  const { stderr } = process;
  if (!stderr.isTTY) return complete(work);
  const show = (text: string): void => {
    stderr.cursorTo(0);
    stderr.write(text);
    stderr.clearLine(1);
  };
  let shown = { stage: "", at: 0 };
  try {
    return complete(work, ({ text }) => {
      // A new stage is shown at once, because it may not report again.
      const [stage] = text.split(":");
      if (stage === shown.stage && performance.now() - shown.at < INTERVAL) return;
      shown = { stage, at: performance.now() };
      show(`${text}…`);
    });
  } finally {
    show("");
  }
}
