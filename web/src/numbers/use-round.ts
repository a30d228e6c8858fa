import { useMemo } from "preact/hooks";
import { messageOf } from "../text";
import { useKept } from "../ui/use-kept";
import { evaluate, judge } from "./engine/instant";
import type { Hand, Judgement } from "./engine/types";
import type { Sign } from "./signs";
import { typeset } from "./typeset";
import { type Verdict, verdictOf } from "./verdict";

/** A number of the hand, or one that the player has made from others. */
export interface Card {
  /** Its place in the hand. A made card takes the place of its last operand. */
  place: number;
  value: string;
  working?: string;
}

/** The table after an operation, and what the answer's box held before it. */
interface Turn {
  cards: Card[];
  answerBefore: string;
}

interface Work {
  turns: Turn[];
  answer: string;
}

interface State extends Work {
  /** In a run of targets, the one in hand. */
  target?: string;
  picked?: Card;
  sign?: Sign;
  verdict?: Verdict;
  /** What Restart cleared, which Undo brings back. */
  cleared?: Work & { target: string };
}

/** A player's work on one hand. */
export interface Round extends State {
  /** With the target in hand. */
  hand: Hand;
  cards: Card[];
  /** It changes with the cards or the target, and so ends what was said of them. */
  moment: object;
  isWon: boolean;
  pickCard: (card: Card) => void;
  pickSign: (sign: Sign) => void;
  /** Puts the picked card down, and clears the verdict. */
  relax: () => void;
  /** Clears a verdict, unless it is a win. */
  hush: () => void;
  /** Asks for an answer to check. */
  prompt: () => void;
  type: (answer: string) => void;
  receive: (answer: string, judgement: Judgement) => void;
  undo: () => void;
  restart: () => void;
  aimAt: (target: string) => void;
  /** Keeps the work for the same cards under other rules. */
  carryTo: (next: Hand) => void;
}

/** Takes an answer for a run of targets. Returns whether what it makes is one of them. */
type Scorer = (answer: string, made: string) => boolean;

const START: State = { turns: [], answer: "" };

function textOf(card: Card): string {
  return card.working ?? card.value;
}

/** All that the made cards stand for, as the checker reads working. */
function workingOf(cards: Card[]): string {
  // To join digits is no step.
  const steps = cards.filter((card) => card.working && !/^[\d.]+$/.test(card.working));
  const step = (card: Card) => `${typeset(card.working!)} = ${card.value}`;
  return steps.length === 1 ? typeset(steps[0]!.working!) : steps.map(step).join(", ");
}

export function useRound(dealt: Hand, score: Scorer): Round {
  const rounds = useKept<Hand, State>(START);
  const state = rounds.of(dealt);
  const { turns, picked, sign, answer, target = dealt.target } = state;
  const hand = useMemo(() => ({ ...dealt, target }), [dealt, target]);
  const whole = useMemo(() => dealt.numbers.map((value, place) => ({ place, value })), [dealt]);
  const cards: Card[] = turns.at(-1)?.cards ?? whole;
  const isWon = state.verdict?.tone === "good";
  const cleared = turns.length > 0 || answer ? { turns, answer, target } : state.cleared;
  const set = (changes: Partial<State>) =>
    rounds.update(dealt, () => ({ turns, answer, target, cleared: state.cleared, ...changes }));

  /** In a run of targets, an answer counts for whichever of them it makes. */
  function concluded(answer: string, judgement: Judgement): Partial<State> {
    const made = judgement.status === "right" ? target : judgement.value;
    if (made === undefined || !score(answer, made))
      return { verdict: verdictOf(judgement, target) };
    return {
      target: made,
      verdict: { tone: "good", title: "That’s right", text: `It makes ${made}.` },
    };
  }

  function make(write: () => string, last: Card, used?: Card) {
    let made: Required<Card>;
    try {
      const working = write();
      made = { place: last.place, value: evaluate(hand, working), working };
    } catch (error) {
      return set({
        verdict: { tone: "bad", title: "That step isn’t allowed", text: messageOf(error) },
      });
    }
    const left = cards.filter((card) => card !== used).map((card) => (card === last ? made : card));
    const { working } = made;
    const judgement = judge(hand, working);
    const isRight = judgement.status === "right";
    set({
      turns: [...turns, { cards: left, answerBefore: answer }],
      answer: isRight ? typeset(working) : workingOf(left),
      picked: isRight ? undefined : made,
      ...(isRight || left.length === 1 ? concluded(typeset(working), judgement) : {}),
    });
  }

  return {
    ...state,
    hand,
    cards,
    moment: useMemo(() => ({}), [hand, cards]),
    isWon,
    pickCard(card) {
      // A second tap, by accident or to go on from a result, changes nothing.
      if (isWon && turns.length > 0) return;
      if (!picked || !sign || !("between" in sign) || card === picked) return set({ picked: card });
      make(() => sign.between(textOf(picked), textOf(card)), card, picked);
    },
    pickSign(next) {
      if (!picked) return;
      if ("around" in next) make(() => next.around(textOf(picked)), picked);
      else set({ picked, sign: next === sign ? undefined : next });
    },
    relax: () => set({}),
    hush: () => isWon || set({ picked, sign }),
    prompt: () =>
      set({
        verdict: {
          tone: "plain",
          title: "Nothing to check yet",
          text: "Make a step with the cards, or type an answer.",
        },
      }),
    type: (answer) => set({ answer }),
    receive(answer, judgement) {
      // The player may have gone on while it was checked.
      const isStale = (now: State) => now.answer !== answer || (now.target ?? target) !== target;
      rounds.update(dealt, (now) =>
        isStale(now) ? now : { ...now, ...concluded(answer, judgement) },
      );
    },
    undo() {
      const last = turns.at(-1);
      set(
        last
          ? { turns: turns.slice(0, -1), answer: last.answerBefore }
          : { ...state.cleared, cleared: undefined },
      );
    },
    restart: () => set({ ...START, cleared }),
    aimAt: (target) => set({ ...START, target, cleared }),
    carryTo: (next) => rounds.update(next, () => ({ turns, answer, target })),
  };
}
