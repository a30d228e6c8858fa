import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/button";
import { JobStatus } from "../ui/job-status";
import { reveal } from "../ui/motion";
import { Notice } from "../ui/notice";
import { useJob } from "../ui/use-job";
import { useKept } from "../ui/use-kept";
import { useKeys } from "../ui/use-keys";
import { useStateFor } from "../ui/use-state-for";
import { AnswerForm } from "./answer-form";
import { numbersEngine } from "./engine";
import type { Difficulty, Game, Hand, HandSolution, Hint } from "./engine/types";
import { type GameName, isRun, runOf } from "./games";
import { HintNotice, SolutionPanel } from "./help";
import { Setup } from "./setup";
import { signsOf } from "./signs";
import { Table } from "./table";
import { TargetGrid } from "./target-grid";
import { typesetNumber } from "./typeset";
import { useChallenge } from "./use-challenge";
import { useDraft } from "./use-draft";
import { useRound } from "./use-round";

interface Props {
  active: boolean;
  hand: Hand;
  onChange: (hand: Hand) => void;
  onFault: () => void;
}

/** What the solver has been asked for: about one target, and about each of a run. */
interface Solved {
  one?: HandSolution;
  each?: HandSolution[];
}

export function NumbersPage({ active, hand, onChange, onFault }: Props): JSX.Element | null {
  const challenge = useChallenge(hand);
  const round = useRound(hand, challenge.score);
  const draft = useDraft({ hand, onChange, onFault: clearOtherFaults });
  const { cards, verdict, turns } = round;
  const [difficulty, setDifficulty] = useState<Difficulty | undefined>(undefined);
  const [hint, setHint] = useStateFor<Hint | undefined>(round.moment, undefined);
  const solved = useKept<Hand, Solved>({});
  const { one, each } = solved.of(hand);
  const job = useJob(numbersEngine, [hand]);
  // Work on a hand that was just typed has to wait until that is the hand on show.
  const [errand, setErrand] = useState<"hint" | "one" | "all" | undefined>(undefined);
  const [stage, results] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const target = typesetNumber(round.hand.target);

  const signKeys = signsOf(hand).flatMap((sign) =>
    sign.keys.map((key) => [key, () => round.pickSign(sign)] as const),
  );
  useKeys(active, {
    ...(round.picked ? { ...Object.fromEntries(signKeys), Escape: round.relax } : {}),
    Undo: round.undo,
  });

  useLayoutEffect(() => {
    if (errand === "hint") findHint();
    else if (errand) solve(errand === "all");
    setErrand(undefined);
  }, [errand]);

  // Only a search can tell that a Countdown round which missed its target couldn't have done better.
  useLayoutEffect(() => {
    if (hand.rules === "countdown" && cards.length === 1 && verdict?.tone === "bad") check();
  }, [cards]);

  useLayoutEffect(() => {
    if (round.picked) draft.pass();
  }, [round.picked]);

  useLayoutEffect(() => {
    const first = results.current?.firstElementChild;
    reveal(first?.querySelector(".expression, h2") ?? first ?? null);
  }, [verdict, hint, one]);

  function clearOtherFaults() {
    job.dismiss();
    round.relax();
    onFault();
  }

  function deal({ rules, allow }: Game, level: Difficulty | undefined, then = takeDealt) {
    // Only hands without extras are rated.
    job.start("Dealing", "deal", { rules, allow, difficulty: allow ? undefined : level }, then);
  }

  function takeDealt(next: Hand) {
    draft.drop();
    onChange(next);
  }

  function chooseGame(name: GameName) {
    if (isRun(name)) {
      if (draft.isFresh) draft.enter(runOf(name));
      else takeDealt(runOf(name));
      return reveal(stage.current);
    }
    const game = { rules: name, allow: hand.targets ? "" : hand.allow };
    const needsDealing = !draft.numbers.trim() || (!draft.target.trim() && name !== "24");
    // A deal supplies whichever of the numbers and the target wasn't typed.
    if (!draft.isCurrent) deal(game, difficulty);
    else if (needsDealing) deal(game, difficulty, draft.enter);
    else draft.enter({ ...hand, ...game, targets: undefined });
  }

  function allow(allow: string) {
    const like = { ...hand, allow };
    const next = draft.isCurrent ? draft.enter(like) : like;
    // Steps that were made with an extra can't stay without it.
    if (next && !draft.isFresh && allow.length > hand.allow.length) round.carryTo(next);
    if (!draft.isCurrent) onChange(like);
  }

  function ask(next: typeof errand) {
    if (draft.isFresh && !draft.enter()) return;
    draft.pass();
    setErrand(next);
  }

  function findHint() {
    const left = turns.length > 0 ? cards.map((card) => card.value) : undefined;
    round.hush();
    job.start("Finding a hint", "hint", { hand: round.hand, left }, setHint);
  }

  function solve(all: boolean) {
    const keep = (found: Solved) => solved.update(hand, (before) => ({ ...before, ...found }));
    setHint(undefined);
    round.hush();
    if (all && hand.targets) {
      job.start("Solving each target", "solveTargets", hand, (each) => keep({ each }));
    } else {
      const title = all ? "Listing the solutions" : "Solving";
      job.start(title, "solve", { hand: round.hand, all }, (one) => keep({ one }));
    }
  }

  function check() {
    const { answer } = round;
    setHint(undefined);
    draft.pass();
    if (!answer.trim()) return round.prompt();
    job.start("Checking", "judge", { hand: round.hand, answer }, (it) => round.receive(answer, it));
  }

  if (!active) return null;
  return (
    <div class="page">
      <div class="play" ref={stage}>
        <section class="stage hand" aria-label="The hand">
          <Table round={round} />
          <AnswerForm answer={round.answer} onType={round.type} onCheck={check} />
        </section>
      </div>
      <div class="side">
        <div class="actions" role="group" aria-label="Play">
          {hand.targets ? (
            <Button
              icon="forward"
              onClick={() => round.aimAt(challenge.nextAfter(round.hand.target))}
            >
              Next
            </Button>
          ) : (
            <Button icon="shuffle" onClick={() => deal(hand, difficulty)}>
              Deal
            </Button>
          )}
          <Button
            icon="restart"
            unavailable={!turns.length && !round.answer}
            onClick={round.restart}
          >
            Restart
          </Button>
          <Button icon="undo" unavailable={!turns.length && !round.cleared} onClick={round.undo}>
            Undo
          </Button>
          <Button icon="hint" onClick={() => ask("hint")}>
            Hint
          </Button>
          <Button icon="list" onClick={() => ask("all")}>
            List all
          </Button>
          <Button icon="solve" look="primary" onClick={() => ask("one")}>
            Solve
          </Button>
        </div>
        <div class="live" aria-live="polite" ref={results}>
          {verdict && (
            <Notice tone={verdict.tone} title={verdict.title}>
              {verdict.text}
            </Notice>
          )}
          {hint && <HintNotice hint={hint} target={target} />}
          {one?.target === round.hand.target && (
            <SolutionPanel solution={one} target={target} hand={hand} />
          )}
        </div>
        {hand.targets && (
          <TargetGrid
            challenge={challenge}
            target={round.hand.target}
            solutions={each}
            onTarget={round.aimAt}
          />
        )}
        <Setup
          hand={hand}
          draft={draft}
          difficulty={difficulty}
          onEnter={() => draft.enter() && reveal(stage.current)}
          onGame={chooseGame}
          onDifficulty={(level) => {
            setDifficulty(level);
            if (!draft.isFresh) deal(hand, level);
          }}
          onAllow={allow}
        />
        <div class="dock">
          <JobStatus job={job} />
        </div>
      </div>
    </div>
  );
}
