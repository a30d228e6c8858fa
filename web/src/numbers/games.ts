import { readHand } from "./engine/instant";
import type { Hand, Rules } from "./engine/types";

export type GameName = Rules | "four-fours" | "year";

export const GAMES = [
  ["24", "The 24 game"],
  ["countdown", "Countdown"],
  ["krypto", "Krypto"],
  ["four-fours", "Four fours"],
  ["year", "The year game"],
] as const;

export const DIFFICULTIES = [
  [undefined, "Any"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
  ["expert", "Expert"],
] as const;

export const EXTRAS = [
  ["power", "Powers, 2³"],
  ["factorial", "Factorials, 4!"],
  ["root", "Square roots, √4"],
  ["join", "Joined digits, 44"],
  ["point", "Points, .4"],
  ["minus", "Negatives, −4"],
] as const;

const RUN = "Use every card once, and make each number in the grid.";

export const ABOUT: Record<GameName, { rules: string; example: string }> = {
  24: { rules: "Use every card once. Fractions are allowed along the way.", example: "3 3 8 8" },
  countdown: {
    rules:
      "Use any of the cards, each at most once. Every step must give a whole number above zero.",
    example: "25 50 75 100 3 6",
  },
  krypto: {
    rules: "Use every card once. Every step must give a whole number, never below zero.",
    example: "2 4 7 8 9",
  },
  "four-fours": { rules: RUN, example: "5 5 5 5" },
  year: { rules: RUN, example: "1 9 8 4" },
};

const FOURS = "4 4 4 4";

export function gameOf({ rules, numbers, targets }: Hand): GameName {
  if (!targets) return rules;
  return new Set(numbers).size === 1 ? "four-fours" : "year";
}

export function isRun(game: GameName): game is "four-fours" | "year" {
  return game === "four-fours" || game === "year";
}

/** The hand of a game that has a run of targets. */
export function runOf(game: "four-fours" | "year"): Hand {
  const numbers = game === "year" ? [...`${new Date().getFullYear()}`].join(" ") : FOURS;
  return { ...readHand(numbers, "1", { rules: "24", allow: "all" }), targets: "1-100" };
}
