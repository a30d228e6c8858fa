/** All that has happened on one puzzle: the player's moves, and the solutions found for them. */

import type { Playhead } from "../ui/transport";
import { pushes } from "./engine/instant";
import type { Found, Push, Question, Review } from "./engine/types";

export interface Route {
  /** The player's moves that come before it. */
  after: string[];
  pushes: Push[];
  optimal: boolean;
  lowerBound: number;
}

/** A route on show. */
export interface Replay extends Playhead {
  route: Route;
}

export interface Play {
  /** The player's moves. A push of several tiles is one entry, and so is undone as one. */
  turns: string[];
  replay?: Replay;
  /** A route that would have moved the board under the player's eyes, and so waits to be asked for. */
  offer?: Route;
  /** Whether the last search for a shorter route found none. */
  isUnbeaten?: boolean;
  review?: Review;
  /** The moves that Restart, or going on from a reviewed position, put aside. */
  shelved?: Pick<Play, "turns" | "review">;
}

export const FRESH: Play = { turns: [] };

export function routeOf(question: Question, after: string[], found: Found): Route {
  const { moves, optimal, lower_bound: lowerBound } = found;
  return { after, pushes: pushes(question, after.join(""), moves), optimal, lowerBound };
}

/** The moves that lead to the board on show. */
export function turnsShown({ turns, replay }: Play): string[] {
  if (!replay) return turns;
  const { after, pushes } = replay.route;
  return [...after, ...pushes.slice(0, replay.index).map((push) => push.letters)];
}

export function showing(play: Play, route: Route): Play {
  const replay = { route, index: 0, playing: false };
  return { ...play, replay, offer: undefined, isUnbeaten: false };
}

export function paused(play: Play): Play {
  return { ...play, replay: play.replay && { ...play.replay, playing: false } };
}

/** Whether the route on show starts elsewhere than where the player's moves end. */
export function isAside({ replay, turns }: Play): boolean {
  return replay !== undefined && !startsAt(replay.route, turns);
}

function shelving({ turns, review, shelved }: Play): Play["shelved"] {
  return turns.length > 0 ? { turns, review } : shelved;
}

/** Goes on from the board on show, by the player's own `turns`. */
export function takingOver(play: Play, turns = turnsShown(play)): Play {
  return { turns, offer: play.offer, shelved: isAside(play) ? shelving(play) : play.shelved };
}

export function restarted(play: Play): Play {
  const turns = isAside(play) ? play.turns : turnsShown(play);
  return { ...FRESH, shelved: shelving({ ...play, turns }) };
}

/** The moves alone, for the same board under other rules. */
export function movesOf(play: Play): Play {
  const { turns, shelved } = takingOver(play);
  return { turns, shelved: shelved && { turns: shelved.turns } };
}

/** Swaps the moves in play for those that were put aside. */
export function unshelved(play: Play): Play {
  return { ...FRESH, ...play.shelved, shelved: shelving({ ...play, shelved: undefined }) };
}

function startsAt(route: Route, after: string[]): boolean {
  return route.after.join("") === after.join("");
}

/** With a bound that was proved for the board `after` those moves. */
export function bounded(play: Play, after: string[], bound: number): Play {
  const raised = (route: Route) =>
    startsAt(route, after) ? { ...route, lowerBound: Math.max(route.lowerBound, bound) } : route;
  const { replay, offer } = play;
  return {
    ...play,
    replay: replay && { ...replay, route: raised(replay.route) },
    offer: offer && raised(offer),
  };
}

/** With a search's `route`. The board never moves, and no better route or bound is lost. */
export function receiving(play: Play, route: Route): Play {
  const { replay, offer, turns } = play;
  const rivals = [replay?.route, offer].filter((it) => it && startsAt(it, route.after)) as Route[];
  const bound = Math.max(...[route, ...rivals].map((it) => it.lowerBound));
  const equal = rivals.find((rival) => rival.pushes.length <= route.pushes.length);
  const isAtStart = replay
    ? startsAt(replay.route, route.after) && replay.index === 0 && !replay.playing
    : startsAt(route, turns);
  let next: Play;
  if (equal && replay?.route === equal) {
    const proved = { ...equal, optimal: equal.optimal || route.optimal };
    next = { ...play, replay: { ...replay, route: proved }, isUnbeaten: !route.optimal };
  } else {
    const best = equal && !route.optimal ? equal : route;
    next = isAtStart ? showing(play, best) : { ...play, offer: best };
  }
  return bounded(next, route.after, bound);
}
