import { guideSummary, type SummaryGuide } from "../../core/protocol/patterns.ts";

/** Tells the summariser what the work cannot go on without. */
export function guideTheSummary(): SummaryGuide {
  return guideSummary(
    "In the summary, keep the user's goal and every constraint they set, in their own words; " +
      "the decisions made and why, with the approaches that were tried and dropped; " +
      "the files changed; commands that still fail, with their errors; open todos; " +
      "and the very next step. Leave out secrets. The project notes and the repo map from " +
      "hooktalk will be given again, so they need no place in it.",
  );
}
