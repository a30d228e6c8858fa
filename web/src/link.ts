/**
 * The puzzle in the address. People keep these links, so version 1 must be read for good:
 *
 *     #tiles=1,2,3/4,5,6/7,0,8&goal=blank-last&v=1
 *     #hand=3,3,8,8&target=24&rules=24&v=1
 *
 * The version comes last, so that a link that was cut short can't pass for another puzzle.
 */

import { readBoard, readGoal, readHand } from "./engine/instant";
import type { Hand, TilePuzzle } from "./engine/types";

const VERSION = "1";
const MAX_LENGTH = 4000;

export type Link = { page: "tiles"; puzzle: TilePuzzle } | { page: "numbers"; hand: Hand };

export function writeLink(link: Link): string {
  if (link.page === "numbers") {
    const { numbers, target, rules } = link.hand;
    return `#hand=${numbers.join(",")}&target=${target}&rules=${rules}&v=${VERSION}`;
  }
  const { board, goal } = link.puzzle;
  return `#tiles=${board}&goal=${goal}&v=${VERSION}`.replaceAll(" ", ",");
}

/** Reads the part of an address from `#` on. Throws if it is damaged. */
export function readLink(hash: string): Link {
  if (hash.length > MAX_LENGTH) throw new Error("it is longer than any puzzle’s link");
  const fields = new URLSearchParams(hash.slice(1));
  const field = (name: string): string => {
    const value = fields.get(name);
    if (!value) throw new Error(`it has no “${name}” part, so it may have been cut short`);
    return value;
  };
  if (field("v") !== VERSION) {
    throw new Error(`this page reads links of version ${VERSION}, and this one is of another`);
  }
  if (fields.has("hand")) {
    return { page: "numbers", hand: readHand(field("hand"), field("target"), field("rules")) };
  }
  const board = readBoard(field("tiles"), undefined, false);
  return { page: "tiles", puzzle: { board, goal: readGoal(field("goal"), board) } };
}
