import { useMemo } from "preact/hooks";
import { evaluate, whyWrong } from "../engine/instant";
import type { Hand } from "../engine/types";
import { messageOf, sentence } from "../text";
import { useStateFor } from "../ui/use-state-for";
import { bracketed, typeset } from "./typeset";

/** A number of the hand, or one that the player has made from others. */
export interface Card {
  /** Its place in the hand. A made card takes the place of its second operand. */
  place: number;
  value: string;
  working?: string;
}

export interface Verdict {
  right: boolean;
  title: string;
  text: string;
}

interface State {
  /** The cards after each operation so far. */
  turns: Card[][];
  picked?: Card;
  operator?: string;
  answer: string;
  verdict?: Verdict;
}

/** A player's work on one hand. */
export interface Round extends State {
  cards: Card[];
  pickCard: (card: Card) => void;
  pickOperator: (operator: string) => void;
  type: (answer: string) => void;
  check: () => void;
  undo: () => void;
}

const START: State = { turns: [], answer: "" };

function judge(hand: Hand, answer: string): Verdict {
  const reason = whyWrong(hand, answer);
  return reason === undefined
    ? { right: true, title: "That’s right", text: `It makes ${hand.target}.` }
    : { right: false, title: "Not quite", text: sentence(reason) };
}

function operand(card: Card): string {
  return bracketed(card.working ?? card.value);
}

export function useRound(hand: Hand): Round {
  const [state, setState] = useStateFor(hand, START);
  const { turns, picked, operator, answer } = state;
  const dealt = useMemo(() => hand.numbers.map((value, place) => ({ place, value })), [hand]);
  const cards: Card[] = turns.at(-1) ?? dealt;

  function combine(first: Card, operator: string, second: Card) {
    const working = operand(first) + operator + operand(second);
    let made: Card;
    try {
      made = { place: second.place, value: evaluate(hand, working), working };
    } catch (error) {
      const verdict = { right: false, title: "That step isn’t allowed", text: messageOf(error) };
      return setState({ turns, answer, verdict });
    }
    const left = cards
      .filter((card) => card !== first)
      .map((card) => (card === second ? made : card));
    const verdict = judge(hand, working);
    const isOver = verdict.right || left.length === 1;
    setState({
      turns: [...turns, left],
      answer: typeset(working),
      ...(isOver ? { verdict } : { picked: made }),
    });
  }

  return {
    ...state,
    cards,
    pickCard(card) {
      if (picked && operator && card !== picked) combine(picked, operator, card);
      else setState({ turns, answer, picked: card === picked ? undefined : card });
    },
    pickOperator: (key) =>
      setState({ turns, answer, picked, operator: key === operator ? undefined : key }),
    type: (answer) => setState({ turns, answer }),
    check: () => setState({ turns, answer, verdict: judge(hand, answer) }),
    undo: () => setState({ turns: turns.slice(0, -1), answer: "" }),
  };
}
