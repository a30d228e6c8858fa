import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { counted, sentence } from "../text";
import { Board } from "../tiles/board";
import { tilesEngine } from "../tiles/engine";
import { position } from "../tiles/engine/instant";
import type { Explanation, Heuristic, Position, Question } from "../tiles/engine/types";
import { dealt, DEFAULT_GOAL, sizeOf, type TilePuzzle } from "../tiles/puzzle";
import { Button } from "../ui/button";
import { JobStatus } from "../ui/job-status";
import { Notice } from "../ui/notice";
import { Select } from "../ui/select";
import { type Playhead, stepped, steppingKeys, Transport } from "../ui/transport";
import { useJob } from "../ui/use-job";
import { useKeys } from "../ui/use-keys";
import { useStateFor } from "../ui/use-state-for";
import { HEURISTICS } from "./heuristics";
import { OpenList } from "./open-list";
import { Race } from "./race";
import { Tree } from "./tree";

/** A larger tree can't be made out. */
const MAX_STEPS = 200;

/** A 3x3 board this far out takes A* a few dozen steps. */
const EASY_STEPS = 14;

const START: Playhead = { index: 0, playing: false };

interface Props {
  active: boolean;
  question: Question;
  onChange: (puzzle: TilePuzzle) => void;
  onClose: () => void;
  children?: ComponentChildren;
}

/** What happens at step `index`. The one after the last takes the goal, if the search got there. */
function narration(search: Explanation, index: number, shown: Position): string {
  const step = search.steps[index];
  if (step) {
    const dropped = step.dropped ? `, and drops ${step.dropped} that it knew` : "";
    return `A* takes this board from the open list. It opens ${counted(step.opened, "board")}${dropped}.`;
  }
  if (shown.solved)
    return `The goal is first in the open list, so ${counted(search.length ?? 0, "move")} is the fewest.`;
  const end = search.length === undefined ? "without reaching the goal" : "in all";
  return `This board is next. The search goes on for ${counted(search.expanded, "step")} ${end}.`;
}

/** Steps through A* on the board in hand. */
export function LearnPage({
  active,
  question,
  onChange,
  onClose,
  children,
}: Props): JSX.Element | null {
  const subject = `${question.board} ${question.goal}`;
  const [heuristic, setHeuristic] = useState<Heuristic>("manhattan");
  const [search, setSearch] = useStateFor<Explanation | undefined>(subject + heuristic, undefined);
  const [head, setHead] = useStateFor(search, START);
  const [speed, setSpeed] = useState(1);
  const job = useJob(tilesEngine, [subject, heuristic]);
  const length = search?.steps.length ?? 0;
  const step = search?.steps[head.index];
  const last = step ?? search?.steps.at(-1);
  const current = step?.node ?? last?.front[0] ?? 0;
  const node = search?.nodes[current];
  const shown = useMemo(() => position(question, node?.path ?? ""), [subject, node]);

  const explain = () =>
    job.start("Searching", "explain", { ...question, heuristic, steps: MAX_STEPS }, setSearch);

  useLayoutEffect(() => {
    if (!shown.whyUnsolvable) explain();
  }, [subject, heuristic]);
  useLayoutEffect(() => scrollTo(0, 0), []);
  useKeys(active, { ...steppingKeys((by) => setHead(stepped(head, by, length))), Escape: onClose });

  if (!active) return null;
  return (
    <div class="page learn">
      <div class="play">
        <section class="stage" aria-label="The board that A* is at">
          <div class="stage-head">
            <p>
              Step <b id="step-count">{head.index + 1}</b>
            </p>
            {node && (
              <p id="step-cost">
                g <b>{node.g}</b> + h <b>{node.h}</b> = <b>{node.g + node.h}</b>
              </p>
            )}
          </div>
          <Board key={sizeOf(shown)} position={shown} hinted={[]} />
          <p
            id="board-message"
            class="commentary"
            role="status"
            aria-live={head.playing ? "off" : "polite"}
          >
            {search && !shown.whyUnsolvable && narration(search, head.index, shown)}
          </p>
        </section>
      </div>
      <div class="side">
        <section class="panel player" aria-labelledby="learn-title">
          <div class="panel-head">
            <h2 id="learn-title">Learn A*</h2>
            <Button look="quiet" icon="close" label="Back to the game" onClick={onClose} />
          </div>
          {shown.whyUnsolvable && (
            <Notice tone="bad" title="No solution">
              {sentence(shown.whyUnsolvable)}
            </Notice>
          )}
          <Transport
            label="Steps taken"
            head={head}
            length={length}
            speed={speed}
            onSpeed={setSpeed}
            onChange={setHead}
          />
          {search && last && (
            <Tree nodes={search.nodes} steps={search.steps} index={head.index} current={current} />
          )}
          {search && last && <OpenList nodes={search.nodes} step={last} />}
          {!search && !shown.whyUnsolvable && job.state.kind !== "running" && (
            <Button onClick={explain}>Search again</Button>
          )}
          <p class="aside">
            <i>g</i> is the moves made, and <i>h</i> an estimate of those left that is never too
            high. A* always takes the open board with the least <i>g</i> + <i>h</i>.
          </p>
          <div class="pairs">
            <Select
              label="Heuristic"
              value={heuristic}
              options={HEURISTICS}
              onChange={setHeuristic}
            />
            <Button onClick={() => onChange(dealt("3x3", DEFAULT_GOAL, "single", EASY_STEPS))}>
              Try an easy board
            </Button>
          </div>
        </section>
        {!shown.whyUnsolvable && <Race key={subject} question={question} job={job} />}
        <div class="dock">
          <JobStatus job={job} />
        </div>
      </div>
      {children}
    </div>
  );
}
