import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { readHand } from "../engine/instant";
import type { Difficulty, Hand, Rules } from "../engine/types";
import { messageOf } from "../text";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Select } from "../ui/select";
import { useStateFor } from "../ui/use-state-for";
import { Worksheet } from "./worksheet";

const GAMES = [
  ["24", "The 24 game"],
  ["countdown", "Countdown"],
  ["krypto", "Krypto"],
] as const;

const DIFFICULTIES = [
  [undefined, "Any"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
  ["expert", "Expert"],
] as const;

const ABOUT: Record<Rules, { rules: string; example: string }> = {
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
};

interface Props {
  hand: Hand;
  difficulty?: Difficulty;
  onDeal: (rules: Rules, difficulty?: Difficulty) => void;
  onChange: (hand: Hand) => void;
}

export function Setup({ hand, difficulty, onDeal, onChange }: Props): JSX.Element {
  const { rules } = hand;
  const [numbers, setNumbers] = useState("");
  const [target, setTarget] = useStateFor(rules, "");
  const [fault, setFault] = useStateFor(hand, "");
  const [isPrinting, setPrinting] = useState(false);

  function enterHand(event: Event) {
    event.preventDefault();
    try {
      // An empty field stands for the target that it shows faintly.
      onChange(readHand(numbers, target.trim() || hand.target, rules));
    } catch (error) {
      setFault(messageOf(error));
    }
  }

  return (
    <section class="panel" aria-labelledby="numbers-setup">
      <h2 id="numbers-setup">Set up a hand</h2>
      <div class="pairs">
        <Select
          label="Game"
          value={rules}
          options={GAMES}
          onChange={(rules) => onDeal(rules, difficulty)}
        />
        <Select
          label="Difficulty"
          value={difficulty}
          options={DIFFICULTIES}
          onChange={(difficulty) => onDeal(rules, difficulty)}
        />
      </div>
      <p class="aside">{ABOUT[rules].rules}</p>
      <form class="own-hand" onSubmit={enterHand}>
        <label class="field">
          Your own numbers
          <input
            placeholder={ABOUT[rules].example}
            autocomplete="off"
            value={numbers}
            onInput={(event) => setNumbers(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          Target
          <input
            placeholder={hand.target}
            autocomplete="off"
            value={target}
            onInput={(event) => setTarget(event.currentTarget.value)}
          />
        </label>
        {fault && <Notice tone="bad">{fault}</Notice>}
        <div class="pairs">
          <Button>Use this hand</Button>
          <Button icon="print" onClick={() => setPrinting(true)}>
            Worksheet
          </Button>
        </div>
      </form>
      {isPrinting && (
        <Worksheet rules={rules} difficulty={difficulty} onClose={() => setPrinting(false)} />
      )}
    </section>
  );
}
