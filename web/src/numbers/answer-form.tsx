import type { JSX } from "preact";
import { Button } from "../ui/button";

interface Props {
  answer: string;
  onType: (answer: string) => void;
  onCheck: () => void;
}

export function AnswerForm({ answer, onType, onCheck }: Props): JSX.Element {
  function checkOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    onCheck();
  }

  // A box of one line would run pasted steps together.
  return (
    <div class="answer">
      <textarea
        aria-label="Your answer"
        placeholder="Or type an answer, or steps"
        rows={1}
        enterkeyhint="done"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={answer}
        onInput={(event) => onType(event.currentTarget.value)}
        onKeyDown={checkOnEnter}
      />
      <Button onClick={onCheck}>Check</Button>
    </div>
  );
}
