/** The calls that need no search, and so run on the page's own thread. Bad input throws. */

import * as wasm from "../../generated/parlour_wasm";
import type { Hand, Position, TilePuzzle } from "./types";

export {
  movesToPush,
  readBoard,
  readGoal,
  swapTiles,
  tilesMoved,
} from "../../generated/parlour_wasm";

export function randomSeed(): number {
  return Math.floor(Math.random() * 1e9);
}

export function position(puzzle: TilePuzzle, moves: string): Position {
  return JSON.parse(wasm.position(puzzle.board, puzzle.goal, moves)) as Position;
}

export function scramble(width: number, height: number, goal: string): TilePuzzle {
  return { board: wasm.scramble(width, height, goal, randomSeed()), goal };
}

export function readHand(numbers: string, target: string, rules: string): Hand {
  return JSON.parse(wasm.readHand(numbers, target, rules)) as Hand;
}

/** A hand to begin with. Other deals may search for a while, and belong to the worker. */
export function firstHand(): Hand {
  return JSON.parse(wasm.dealHand("24", undefined, randomSeed())) as Hand;
}

export function handText(hand: Hand): string {
  return `${hand.numbers.join(" ")} = ${hand.target}`;
}

export function whyWrong(hand: Hand, answer: string): string | undefined {
  return wasm.whyWrong(handText(hand), hand.rules, answer);
}

export function evaluate(hand: Hand, expression: string): string {
  return wasm.evaluate(handText(hand), hand.rules, expression);
}
