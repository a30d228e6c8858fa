/**
 * The puzzle in the address. People keep these links, so every version must be read for good:
 *
 *     #tiles=1,2,3/4,5,6/7,0,8&goal=blank-last&v=1
 *     #hand=3,3,8,8&target=24&rules=24&v=1
 *
 * Version 2 adds labels and `?`, `metric`, `allow` and `targets`. A link that needs none of them
 * is written as version 1. The version comes last, so that a link that was cut short can't pass
 * for another puzzle.
 */

import { readHand, readTargets } from "./numbers/engine/instant";
import type { Hand } from "./numbers/engine/types";
import { position, readBoard, readGoal } from "./tiles/engine/instant";
import type { Metric } from "./tiles/engine/types";
import { isOrdinary, type TilePuzzle } from "./tiles/puzzle";

const VERSIONS = ["1", "2"];
const MAX_LENGTH = 8000;

export interface Puzzles {
  tiles?: TilePuzzle;
  numbers?: Hand;
}

export type Page = keyof Puzzles;

/** The address of a page that has no puzzle yet. */
const BARE = { tiles: "#tiles", numbers: "#hand" };

export function pageOf(hash: string): Page {
  return /[#&]hand\b/.test(hash) ? "numbers" : "tiles";
}

export function writeLink(page: Page, { tiles, numbers }: Puzzles): string {
  if (page === "numbers" && numbers) {
    const { target, rules, allow, targets } = numbers;
    const fields = { hand: numbers.numbers.join(" "), target, rules, allow, targets };
    return written(fields, Boolean(allow || targets));
  }
  if (page === "tiles" && tiles) {
    const metric = tiles.metric === "single" ? undefined : tiles.metric;
    const fields = { tiles: tiles.board, goal: tiles.goal, metric };
    return written(fields, Boolean(metric) || !isOrdinary(tiles));
  }
  return BARE[page];
}

function written(fields: Record<string, string | undefined>, isNewer: boolean): string {
  const escaped = (value: string) =>
    value.replace(/[^ ,/?]+/g, encodeURIComponent).replaceAll(" ", ",");
  const parts = Object.entries(fields).flatMap(([name, value]) =>
    value ? [`${name}=${escaped(value)}`] : [],
  );
  return `#${parts.join("&")}&v=${VERSIONS[Number(isNewer)]}`;
}

/** Reads the part of an address from `#` on, once its page is loaded. Throws if it is damaged. */
export function readLink(hash: string): Puzzles {
  if (hash.length <= 1 || Object.values(BARE).includes(hash)) return {};
  if (hash.length > MAX_LENGTH) throw new Error("it is longer than any puzzle’s link");
  const fields = new URLSearchParams(hash.slice(1));
  const field = (name: string): string => {
    const value = fields.get(name);
    if (!value) throw new Error(`it has no “${name}” part, so it may have been cut short`);
    return value;
  };
  // A link at the end of a sentence often takes its punctuation along.
  if (!VERSIONS.includes(field("v").replace(/[^\p{L}\p{N}]+$/u, ""))) {
    const versions = VERSIONS.join(" and ");
    throw new Error(`this page reads links of version ${versions}, and this one is of another`);
  }
  if (pageOf(hash) === "numbers") {
    const game = { rules: field("rules") as Hand["rules"], allow: fields.get("allow") ?? "" };
    const targets = fields.get("targets") || undefined;
    const hand = readHand(field("hand"), field("target"), game);
    if (!targets) return { numbers: hand };
    const all = readTargets(targets);
    const first = readHand(field("hand"), all[0]!, game);
    return { numbers: { ...first, targets: `${all[0]}-${all.at(-1)}` } };
  }
  const board = readBoard(field("tiles"), field("goal"), undefined, false);
  const metric = (fields.get("metric") ?? "single") as Metric;
  const tiles = { board, goal: readGoal(field("goal"), board), metric };
  position(tiles, "");
  return { tiles };
}
