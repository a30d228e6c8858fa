import type { JSX } from "preact";
import { signsOf } from "./signs";
import { bracketed, typeset, typesetNumber } from "./typeset";
import type { Card, Round } from "./use-round";

const SUITS = [
  "M12 2C9 7 3 9.5 3 14a4.5 4.5 0 0 0 8 2.8L9.5 22h5L13 16.8A4.5 4.5 0 0 0 21 14c0-4.5-6-7-9-12z",
  "M12 21.5C9 17 2.5 13.5 2.5 8A4.9 4.9 0 0 1 12 6.5 4.9 4.9 0 0 1 21.5 8c0 5.5-6.5 9-9.5 13.5z",
  "M12 2a4.5 4.5 0 0 0-3.6 7.2A4.5 4.5 0 1 0 11 16l-1.5 6h5L13 16a4.5 4.5 0 1 0 2.6-6.8A4.5 4.5 0 0 0 12 2z",
  "M12 1.5 20 12l-8 10.5L4 12z",
];

/** The cards that fit in one row. Larger hands are split into even rows. */
const MAX_COLUMNS = 5;

function Value({ value }: { value: string }): JSX.Element {
  const parts = typesetNumber(value).split("/");
  const length = Math.max(...parts.map((part) => part.length));
  return (
    <span class={parts.length > 1 ? "value fraction" : "value"} style={{ "--length": length }}>
      {parts.map((part) => (
        <span>{part}</span>
      ))}
    </span>
  );
}

function PlayingCard({ card, round }: { card: Card; round: Round }): JSX.Element {
  const suit = card.place % SUITS.length;
  const pip = (
    <svg class="pip" viewBox="0 0 24 24" aria-hidden="true">
      <path d={SUITS[suit]} />
    </svg>
  );
  return (
    <button
      type="button"
      class={`card ${card.working ? "made" : suit % 2 ? "red" : ""}`}
      style={{ "--place": card.place }}
      aria-label={`Card ${card.value}`}
      aria-pressed={round.picked === card}
      title={card.working && typeset(card.working)}
      onClick={() => round.pickCard(card)}
    >
      {!card.working && pip}
      <Value value={card.value} />
      {!card.working && pip}
    </button>
  );
}

function guidance({ picked, sign, isWon, cards, hand }: Round): string {
  if (isWon) return "Well played.";
  if (cards.length === 1 && !hand.allow) return "No cards are left to combine.";
  if (!picked) return "Tap a card, a sign and another card.";
  const first = typesetNumber(picked.value);
  return sign
    ? `${bracketed(first)} ${sign.face} … now tap another card.`
    : `${first} … now tap a sign.`;
}

/** The cards and the signs, to play by tapping. */
export function Table({ round }: { round: Round }): JSX.Element {
  const { hand } = round;
  const count = hand.numbers.length;
  const columns = Math.max(3, Math.ceil(count / Math.ceil(count / MAX_COLUMNS)));
  return (
    <>
      <h2 class="target" data-won={round.isWon || undefined}>
        <small>Make</small> {typesetNumber(hand.target)}
      </h2>
      <div
        class="cards"
        role="group"
        aria-label="Cards"
        data-rows={count > columns ? "many" : "one"}
        style={{ "--columns": columns }}
        key={hand.numbers}
      >
        {hand.numbers.map((_, place) => {
          const card = round.cards.find((card) => card.place === place);
          return <div class="slot">{card && <PlayingCard card={card} round={round} />}</div>;
        })}
      </div>
      <div
        class="signs"
        data-many={signsOf(hand).length > 5 || undefined}
        role="group"
        aria-label="Signs"
      >
        {signsOf(hand).map((sign) => (
          <button
            type="button"
            aria-label={sign.name}
            title={sign.name}
            class={sign.face.length > 1 ? "word" : undefined}
            aria-pressed={"between" in sign ? round.sign === sign : undefined}
            aria-disabled={!round.picked}
            onClick={() => round.pickSign(sign)}
          >
            {sign.face}
          </button>
        ))}
      </div>
      <p class="commentary" role="status">
        {guidance(round)}
      </p>
    </>
  );
}
