import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/button";
import { FaultNotice } from "../ui/fault";
import { Select } from "../ui/select";
import type { Difficulty, Hand } from "./engine/types";
import { ABOUT, DIFFICULTIES, EXTRAS, type GameName, gameOf, GAMES } from "./games";
import type { Draft } from "./use-draft";
import { Worksheet } from "./worksheet";

interface Props {
  hand: Hand;
  draft: Draft;
  difficulty?: Difficulty;
  onEnter: () => void;
  onGame: (game: GameName) => void;
  onDifficulty: (difficulty?: Difficulty) => void;
  onAllow: (allow: string) => void;
}

export function Setup(props: Props): JSX.Element {
  const { hand, draft, difficulty, onEnter, onGame, onDifficulty, onAllow } = props;
  const game = gameOf(hand);
  const allowed = hand.allow.split(",").filter(Boolean);
  const [isPrinting, setPrinting] = useState(false);

  function enterHand(event: Event) {
    event.preventDefault();
    onEnter();
  }

  function toggle(extra: string) {
    const names = EXTRAS.map(([name]) => name);
    onAllow(names.filter((name) => allowed.includes(name) !== (name === extra)).join());
  }

  return (
    <section class="panel" aria-labelledby="numbers-setup">
      <h2 id="numbers-setup">Set up a hand</h2>
      <div class="pairs">
        <Select label="Game" value={game} options={GAMES} onChange={onGame} />
        {!hand.allow && !hand.targets && (
          <Select
            label="Difficulty"
            value={difficulty}
            options={DIFFICULTIES}
            onChange={onDifficulty}
          />
        )}
      </div>
      <p class="aside">{ABOUT[game].rules}</p>
      <form class="own-hand" onSubmit={enterHand}>
        <label class="field">
          Your own numbers
          <input
            placeholder={ABOUT[game].example}
            autocomplete="off"
            value={draft.numbers}
            onInput={(event) => draft.type({ numbers: event.currentTarget.value })}
          />
        </label>
        {!hand.targets && (
          <label class="field">
            Target
            <input
              placeholder={draft.usualTarget}
              autocomplete="off"
              value={draft.target}
              onInput={(event) => draft.type({ target: event.currentTarget.value })}
            />
          </label>
        )}
        <div class="pairs">
          <Button>Use this hand</Button>
          <Button icon="print" onClick={() => setPrinting(true)}>
            Worksheet
          </Button>
        </div>
        {draft.fault && <FaultNotice fault={draft.fault} />}
      </form>
      <details>
        <summary>Extra operations{allowed.length > 0 && `: ${allowed.length} allowed`}</summary>
        <div class="pairs">
          {EXTRAS.map(([name, text]) => (
            <label class="choice">
              <input
                type="checkbox"
                checked={allowed.includes(name)}
                onChange={() => toggle(name)}
              />
              {text}
            </label>
          ))}
        </div>
      </details>
      {isPrinting && (
        <Worksheet like={hand} usual={difficulty} onClose={() => setPrinting(false)} />
      )}
    </section>
  );
}
