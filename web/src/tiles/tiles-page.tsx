import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { movesToPush, position as positionAfter, scramble, swapTiles } from "../engine/instant";
import type { Effort, TilePuzzle } from "../engine/types";
import { counted, sentence } from "../text";
import { Button } from "../ui/button";
import { JobStatus } from "../ui/job-status";
import { prefersStillness, reveal } from "../ui/motion";
import { Notice } from "../ui/notice";
import { useJob } from "../ui/use-job";
import { useStateFor } from "../ui/use-state-for";
import { Board } from "./board";
import { Commentary } from "./commentary";
import { GoalPanel } from "./goal-panel";
import { useGameKeys } from "./keys";
import { Player, speedFor } from "./player";
import { Setup } from "./setup";
import { useGame } from "./use-game";
import { useHint } from "./use-hint";

const SLIDE_MS = 160;

const SEARCHES = {
  auto: { title: "Solving", seconds: undefined },
  fast: { title: "Looking for a shorter solution", seconds: 15 },
  optimal: { title: "Proving the shortest, which can take very long", seconds: undefined },
};

interface Props {
  active: boolean;
  puzzle: TilePuzzle;
  onChange: (puzzle: TilePuzzle, isEdit?: boolean) => void;
}

export function TilesPage({ active, puzzle, onChange }: Props): JSX.Element | null {
  const game = useGame(puzzle);
  const { position, replay } = game;
  const [mode, setMode] = useState<"play" | "hint" | "swap">("play");
  const [held, setHeld] = useStateFor<number | undefined>(puzzle, undefined);
  const [picture, setPicture] = useState<string | undefined>(undefined);
  const [speed, setSpeed] = useState(speedFor(0));
  const [unbeaten, setUnbeaten] = useStateFor(replay?.route, false);
  const job = useJob([puzzle, game.ownMoves, active]);
  const hint = useHint(puzzle, game, job, active && mode === "hint");
  const stage = useRef<HTMLDivElement>(null);
  const swapping = mode === "swap";
  const needsNoHelp = position.solved || position.whyUnsolvable !== undefined;

  useGameKeys(
    active && !swapping,
    (letter) => position.legalMoves.includes(letter) && game.push(letter),
    game.undo,
  );

  useEffect(() => {
    if (mode === "hint" && (job.state.kind === "cancelled" || job.state.kind === "failed"))
      setMode("play");
  }, [job.state]);

  function touch(tile: number) {
    if (!swapping) {
      const moves = movesToPush(position.board, tile);
      if (moves) game.push(moves);
    } else if (held === undefined || held === tile) {
      setHeld(held === tile ? undefined : tile);
    } else {
      onChange({ ...puzzle, board: swapTiles(position.board, held, tile) }, true);
    }
  }

  function switchMode(next: typeof mode) {
    job.forget();
    game.takeOver();
    setHeld(undefined);
    setMode(next);
    reveal(stage.current);
    if (next === "swap")
      stage.current?.querySelector<HTMLElement>(".board")?.focus({ preventScroll: true });
  }

  function solve(effort: Effort) {
    const { title, seconds } = SEARCHES[effort];
    const { board } = positionAfter(puzzle, game.ownMoves);
    setMode("play");
    setUnbeaten(false);
    job.start(title, "solveBoard", { board, goal: puzzle.goal, effort, seconds }, (route) => {
      if (route.status !== "solved") return job.fail(sentence(route.note));
      const isBetter = !replay || route.optimal || route.moves.length < replay.route.moves.length;
      if (!isBetter) return setUnbeaten(true);
      setSpeed(speedFor(route.moves.length));
      game.setReplay({ route, index: 0, playing: !prefersStillness() });
    });
  }

  function change(puzzle: TilePuzzle) {
    onChange(puzzle);
    reveal(stage.current);
  }

  if (!active) return null;
  return (
    <div class="page">
      <div class="play" ref={stage}>
        <section class="stage" aria-label="Sliding tiles">
          <div class="stage-head">
            <p>
              Moves <b id="move-count">{game.moves.length}</b>
            </p>
            <p>
              In place{" "}
              <b>
                {position.tiles.filter((tile, cell) => tile && tile === position.goal[cell]).length}
              </b>{" "}
              of {position.tiles.length - 1}
            </p>
          </div>
          <Board
            key={`${position.width}x${position.height}`}
            position={position}
            hinted={hint?.tiles ?? []}
            picture={picture}
            slideMs={replay?.playing ? Math.min(1.5 * SLIDE_MS, 1000 / speed) : SLIDE_MS}
            swapping={swapping}
            held={held}
            onTile={touch}
          />
          <Commentary
            game={game}
            hint={hint}
            hinting={mode === "hint"}
            swapping={swapping}
            held={held}
          />
          {swapping && (
            <Button icon="check" onClick={() => switchMode("play")}>
              Done swapping
            </Button>
          )}
        </section>
      </div>
      <div class="side">
        <div class="actions" role="group" aria-label="Play">
          <Button
            icon="shuffle"
            onClick={() => onChange(scramble(position.width, position.height, puzzle.goal))}
          >
            Scramble
          </Button>
          <Button icon="restart" unavailable={!game.moves && !replay} onClick={game.restart}>
            Restart
          </Button>
          <Button icon="undo" unavailable={!game.moves} onClick={game.undo}>
            Undo
          </Button>
          <Button
            icon="hint"
            pressed={mode === "hint"}
            unavailable={needsNoHelp && mode !== "hint"}
            onClick={() => switchMode(mode === "hint" ? "play" : "hint")}
          >
            Hint
          </Button>
          <Button
            icon="solve"
            look="primary"
            unavailable={needsNoHelp}
            onClick={() => (replay ? game.setReplay({ ...replay, playing: true }) : solve("auto"))}
          >
            Solve
          </Button>
        </div>
        <JobStatus job={job} />
        <div class="live" aria-live="polite">
          {position.whyUnsolvable && !swapping && (
            <Notice tone="bad" title="No solution">
              <p>{sentence(positionAfter(puzzle, "").whyUnsolvable ?? "")}</p>
            </Notice>
          )}
          {unbeaten && <Notice tone="plain">Nothing shorter turned up.</Notice>}
        </div>
        <p class="unseen" role="status">
          {replay &&
            `Found a solution of ${counted(replay.route.moves.length, "move")}, ${replay.route.optimal ? "" : "not "}proved optimal.`}
        </p>
        {replay && (
          <Player
            replay={replay}
            cells={position.tiles.length}
            speed={speed}
            onSpeed={setSpeed}
            onChange={game.setReplay}
            onImprove={solve}
          />
        )}
        <Setup
          puzzle={puzzle}
          position={position}
          swapping={swapping}
          picture={picture}
          onChange={change}
          onSwapping={(swapping) => switchMode(swapping ? "swap" : "play")}
          onPicture={(picture) => {
            setPicture(picture);
            reveal(stage.current);
          }}
        />
        <GoalPanel position={position} />
      </div>
    </div>
  );
}
