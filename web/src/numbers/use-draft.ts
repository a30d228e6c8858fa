/** What is typed, until it becomes the hand on the table. */

import { useState } from "preact/hooks";
import { messageOf } from "../text";
import type { Fault } from "../ui/fault";
import { useStateFor } from "../ui/use-state-for";
import { readHand } from "./engine/instant";
import type { Hand } from "./engine/types";

interface Typed {
  numbers: string;
  target: string;
}

export interface Draft extends Typed {
  /** Whether the text is newer than the hand, so that Solve and Hint mean the text. */
  isFresh: boolean;
  /** Whether the text is that, or is what the hand was made from. */
  isCurrent: boolean;
  /** What an empty target stands for. It shows faintly. */
  usualTarget: string;
  fault?: Fault;
  type: (changes: Partial<Typed>) => void;
  /** The player has gone back to the hand. */
  pass: () => void;
  /** The player has asked for another hand, to which a target that was used won't apply. */
  drop: () => void;
  /** Puts the text on the table in place of the numbers and target of `like`, or else complains. */
  enter: (like?: Hand) => Hand | undefined;
}

interface Props {
  hand: Hand;
  onChange: (hand: Hand) => void;
  onFault: () => void;
}

function usualTarget({ rules, target }: Hand): string {
  return rules === "24" ? "24" : target;
}

export function useDraft({ hand, onChange, onFault }: Props): Draft {
  const [typed, setTyped] = useState<Typed>({ numbers: "", target: "" });
  const [typedOver, setTypedOver] = useState<Hand | undefined>(undefined);
  const [entered, setEntered] = useState<Hand | undefined>(undefined);
  const [fault, setFault] = useStateFor<Fault | undefined>(hand, undefined);
  const [numbers, target] = [typed.numbers.trim(), typed.target.trim()];
  const isFresh = typedOver === hand && Boolean(numbers || target);

  return {
    ...typed,
    isFresh,
    isCurrent: isFresh || (entered === hand && Boolean(numbers)),
    usualTarget: usualTarget(hand),
    fault,
    type(changes) {
      setTyped({ ...typed, ...changes });
      setTypedOver(hand);
      setEntered(undefined);
    },
    pass() {
      setTypedOver(undefined);
      setFault(undefined);
    },
    drop: () => isFresh || setTyped({ ...typed, target: "" }),
    enter(like = hand) {
      try {
        const { targets } = like;
        // A year is typed as one word.
        const own = targets && /^\d+$/.test(numbers) ? [...numbers].join(" ") : numbers;
        const aim = targets ? like.target : target || usualTarget(like);
        const read = readHand(own || like.numbers.join(" "), aim, like);
        const next = targets ? { ...read, target: like.target, targets } : read;
        // A target among the numbers comes first, and the box mustn't then show another.
        if (target && !targets) setTyped({ ...typed, target: read.target });
        setEntered(next);
        onChange(next);
        return next;
      } catch (error) {
        setFault({ message: messageOf(error) });
        onFault();
      }
    },
  };
}
