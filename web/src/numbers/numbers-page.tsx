import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Difficulty, Hand, HandSolution, Rules } from "../engine/types";
import { Button } from "../ui/button";
import { JobStatus } from "../ui/job-status";
import { reveal } from "../ui/motion";
import { Notice } from "../ui/notice";
import { useJob } from "../ui/use-job";
import { useStateFor } from "../ui/use-state-for";
import { HintNotice, SolutionPanel } from "./help";
import { Setup } from "./setup";
import { Table } from "./table";
import { typesetNumber } from "./typeset";
import { useRound } from "./use-round";

interface Props {
  active: boolean;
  hand: Hand;
  onChange: (hand: Hand) => void;
}

export function NumbersPage({ active, hand, onChange }: Props): JSX.Element | null {
  const round = useRound(hand);
  const { cards, verdict } = round;
  const [difficulty, setDifficulty] = useState<Difficulty | undefined>(undefined);
  const [hint, setHint] = useStateFor<HandSolution | undefined>(cards, undefined);
  const [solution, setSolution] = useStateFor<HandSolution | undefined>(hand, undefined);
  const job = useJob([cards, active]);
  const stage = useRef<HTMLDivElement>(null);
  const target = typesetNumber(hand.target);

  function deal(rules: Rules, difficulty?: Difficulty) {
    setDifficulty(difficulty);
    job.start("Dealing", "deal", { rules, difficulty }, onChange);
  }

  function findHint() {
    const left = { ...hand, numbers: cards.map((card) => card.value) };
    job.start("Finding a hint", "solveHand", { hand: left }, setHint);
  }

  function solve(all: boolean) {
    setHint(undefined);
    job.start(all ? "Listing the solutions" : "Solving", "solveHand", { hand, all }, setSolution);
  }

  function enter(hand: Hand) {
    onChange(hand);
    reveal(stage.current);
  }

  function check(event: Event) {
    event.preventDefault();
    round.check();
  }

  if (!active) return null;
  return (
    <div class="page">
      <div class="play" ref={stage}>
        <section class="stage" aria-label="The hand">
          <Table hand={hand} round={round} />
          <form class="answer" onSubmit={check}>
            <input
              aria-label="Your answer"
              placeholder="Or type your answer"
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              value={round.answer}
              onInput={(event) => round.type(event.currentTarget.value)}
            />
            <Button>Check</Button>
          </form>
          <div class="verdict" aria-live="polite">
            {verdict && (
              <Notice tone={verdict.right ? "good" : "bad"} title={verdict.title}>
                {verdict.text}
              </Notice>
            )}
          </div>
        </section>
      </div>
      <div class="side">
        <div class="actions" role="group" aria-label="Play">
          <Button icon="shuffle" onClick={() => deal(hand.rules, difficulty)}>
            Deal
          </Button>
          <Button icon="undo" unavailable={round.turns.length === 0} onClick={round.undo}>
            Undo
          </Button>
          <Button icon="hint" onClick={findHint}>
            Hint
          </Button>
          <Button icon="list" onClick={() => solve(true)}>
            List all
          </Button>
          <Button icon="solve" look="primary" onClick={() => solve(false)}>
            Solve
          </Button>
        </div>
        <JobStatus job={job} />
        <div class="live" aria-live="polite">
          {hint && <HintNotice solution={hint} target={target} strayed={round.turns.length > 0} />}
          {solution && (
            <SolutionPanel solution={solution} target={target} cards={hand.numbers.length} />
          )}
        </div>
        <Setup hand={hand} difficulty={difficulty} onDeal={deal} onChange={enter} />
      </div>
    </div>
  );
}
