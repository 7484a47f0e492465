// The snapshot before a call.

import { isTrialRun } from "../../base/system/env.ts";
import { stampOf } from "../../base/system/files.ts";
import { shortenPath } from "../../base/system/paths.ts";
import { MINUTE } from "../../base/text/duration.ts";
import { excerptLine } from "../../base/text/mask_secrets.ts";
import { oneLine } from "../../base/text/plain.ts";
import { placesOf, type Project } from "../project/project.ts";
import type { HookEvent } from "../protocol/events.ts";
import type { Running } from "../protocol/hook.ts";
import { readState } from "../state/state.ts";
import { turnsOf } from "../turn/read.ts";
import type { CheckoutState, TurnNote } from "../turn/record.ts";
import type { Intent } from "./intent.ts";
import { keepSpares, secretFilesOf } from "./spares.ts";
import { notInGit, stakesOf } from "./stakes.ts";
import { capture, currentOf, type Limits } from "./store/capture.ts";
import { readsBack } from "./store/damage.ts";
import { type Failure, failureOf, fieldsOf, inRepo, withStore } from "./store/git.ts";
import { secureHistory } from "./store/history.ts";
import { rescue, type Rescued, type Stake, type Unsaved } from "./store/rescue.ts";
import { addSnapshot, type Capture } from "./store/snapshots.ts";
import { withGitSide } from "./store/state.ts";
import { type Store, storeOf } from "./store/store.ts";
import type { Look } from "./turn_changes.ts";
import { type TurnChanges, type Watch, watchFile } from "./watch.ts";

const PATIENCE_MS = 20_000;
const LAST_RESORT_MS = 3000;
const LONGEST_LABEL = 300;
const MOST_NOTED = 50;
const PAUSE_AFTER_TIMEOUT = 10 * MINUTE;

/** How a snapshot went. */
export interface Outcome {
  snapshot?: string;
  /** The folders that were too much to save. */
  skipped?: string[];
  failure?: Failure;
  /** What the call is seen to destroy in the checkout, and could not be saved. `why` is a clause. */
  unsaved?: { path: string; why: string }[];
  /** The same for the turn's record. */
  note?: TurnNote;
  /** What an earlier turn changed that never came to a Stop. */
  carried?: TurnChanges;
  /** The checkout before the call. */
  state?: CheckoutState;
}

/** What snapshots are for. */
export interface Keeping {
  /** False if they only serve to tell what a turn has changed, and not for the user to go back to. */
  enabled: boolean;
  maxFileSize: number;
}

/** Takes the snapshot that is due before a call. It never throws. */
export async function takeBeforeCall(
  event: HookEvent<"PreToolUse">,
  project: Project,
  running: Running,
  { intent, watch, keeping }: { intent: Intent; watch?: Watch; keeping: Keeping },
): Promise<Outcome> {
  const { enabled, maxFileSize } = keeping;
  const carry = async (now?: Look) =>
    watch?.isCutShort
      ? await (await import("./turn_changes.ts")).filesChanged(watch, project, now)
      : undefined;
  // The rest of the time belongs to the features that follow.
  const store = storeOf(project, Math.min(PATIENCE_MS, running.timeLeft() / 2));
  const { gaveUpAt } = readState(project, watchFile(event, project));
  if (!store || isTrialRun()) return { carried: await carry() };
  const relative = (paths: string[]) => paths.map((path) => shortenPath(project.root, path));
  const stakes = enabled ? await stakesOf(project.root, intent.losing) : [];
  const refs = (why: string) =>
    enabled && intent.dropsRefs ? [{ path: ".git", why, files: 0 }] : [];
  const without = async (why: string): Promise<Outcome> => {
    const deadline = performance.now() + Math.min(LAST_RESORT_MS, running.timeLeft() / 3);
    const unsaved = [...await notInGit({ ...store, deadline }, stakes, why), ...refs(why)];
    return { ...tell(store, unsaved), carried: await carry() };
  };
  if (Date.now() - gaveUpAt < PAUSE_AFTER_TIMEOUT) {
    return await without("snapshots are paused, after one took too long");
  }
  try {
    return await withStore(store, async () => {
      const session = event.sessionId;
      const targets = relative(intent.writes);
      const first = watch?.isCutShort ? undefined : watch?.snapshot || undefined;
      const moved = new Set(
        stakes.filter((one) => !one.isSure && !one.inPlace).map((one) => one.path),
      );
      // A write that destroys nothing, such as an edit, changes an ignored file all the same.
      const written = (enabled ? targets : []).filter((path) => stampOf(`${store.root}/${path}`))
        .filter((path) => !moved.has(path))
        .map((path) => ({ path, takes: ["ignored" as const], isSure: false, inPlace: true }));
      const [{ files, ignored, kept, unsaved }, side] = await withGitSide(
        store,
        captureWith(store, [...stakes, ...written], { maxFileSize, targets }),
      );
      const { head, git } = side;
      const seed = currentOf(store)?.seed;
      const isOpaque = enabled && !first && (seed?.converts || files.notes.large.length > 0);
      const edited = isOpaque
        ? await inRepo(store, ["ls-files", "-z", "--modified"]).then(fieldsOf, () => undefined)
        : undefined;
      if (enabled) {
        // A Stop drops spare copies, and the agent may have been sent back since.
        const isStart = !first || watch!.stoppedIn >= 0;
        const named = [
          ...isStart ? secretFilesOf(store, files.notes, placesOf(project)) : [],
          ...isStart && first ? watch!.named.map(([path]) => path) : [],
          ...relative(intent.names),
        ];
        kept.push(...keepSpares(store, files.notes, named, { session, maxFileSize }));
        const wait = intent.rewrites ? undefined : seed?.isLarge ? 20 : 300;
        const isSafe = git && await secureHistory(store, git, wait).then(() => true, () => false);
        if (!isSafe) unsaved.push(...refs("its branches, tags and stashes could not be saved"));
      }
      const { command, name } = event.tool;
      const prompt = enabled && !first && turnsOf(project, session).at(-1)?.prompt;
      const { id, skipped } = addSnapshot(store, files, ignored, {
        session,
        first,
        cause: excerptLine(command ?? [name, ...new Set(targets)].join(" "), LONGEST_LABEL),
        prompt: prompt ? excerptLine(prompt, LONGEST_LABEL) : undefined,
        head,
        git,
        edited,
        listed: enabled,
        ...kept.length > 0 && { kept },
        ...unsaved.length > 0 && { fellShort: true },
      });
      return {
        snapshot: id,
        skipped,
        ...tell(store, unsaved),
        carried: await carry({ store, files, side }),
        state: { tree: files.tree, head, git, snapshot: id },
      };
    });
  } catch (error) {
    const failure = failureOf(error);
    // Whoever works without git expects no snapshots.
    if (failure.cause === "missing") return { failure, carried: await carry() };
    const why = `the snapshot ${failure.cause === "timeout" ? "took too long" : "failed"}`;
    return { failure, ...await without(why) };
  }
}

// The checkout and what is at stake beside it. What is sure to go counts as saved once it is read back.
async function captureWith(
  store: Store,
  stakes: Stake[],
  limits: Limits,
): Promise<Rescued & { files: Capture }> {
  const doomed = stakes.filter(({ isSure }) => isSure).map(({ path }) => path);
  for (let tries = 0; tries < 2; tries++) {
    const files = await capture(store, limits);
    const rescued = await rescue(store, files, stakes, limits.maxFileSize);
    const trees = [files.tree, ...rescued.ignored ? [rescued.ignored.tree] : []];
    if (await readsBack(store, currentOf(store)!.seed.tree, trees, doomed)) {
      return { files, ...rescued };
    }
  }
  throw new Error("What was stored cannot be read back");
}

// The stamps let a Stop tell whether the call went ahead.
function tell({ root }: Store, unsaved: Unsaved[]): Pick<Outcome, "unsaved" | "note"> {
  if (unsaved.length === 0) return {};
  const paths = unsaved.slice(0, MOST_NOTED).map(({ path }) => path);
  const others = unsaved.length > 1 ? ` and ${unsaved.length - 1} more` : "";
  const text = `Undo could not save ${oneLine(paths[0])}${others}: ${unsaved[0].why}.`;
  const stamps = unsaved.map(({ path, files }) => [path, stampOf(`${root}/${path}`), files]);
  return {
    unsaved: unsaved.map(({ path, why }) => ({ path, why })),
    note: { kind: "unsaved", paths, text, stamps },
  };
}
