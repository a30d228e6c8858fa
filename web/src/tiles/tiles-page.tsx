import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { LearnPage } from "../learn/learn-page";
import { sentence } from "../text";
import { Button } from "../ui/button";
import { reveal } from "../ui/motion";
import { Notice } from "../ui/notice";
import { steppingKeys } from "../ui/transport";
import { useKept } from "../ui/use-kept";
import { useKeys } from "../ui/use-keys";
import { useStateFor } from "../ui/use-state-for";
import { movesToPush, position as positionAfter, swapTiles } from "./engine/instant";
import { GoalPanel } from "./goal-panel";
import { FRESH, type Play, takingOver, turnsShown } from "./play";
import { speedFor } from "./player";
import { scrambled, sizeOf, type TilePuzzle, unswapped } from "./puzzle";
import { Dock, Results } from "./results";
import { Setup } from "./setup";
import { type Mode, Stage } from "./stage";
import { useDraft } from "./use-draft";
import { useGame } from "./use-game";
import { useHint } from "./use-hint";
import { usePictureReader } from "./use-picture-reader";
import { useSearch } from "./use-search";

const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

interface Props {
  active: boolean;
  puzzle: TilePuzzle;
  onChange: (puzzle: TilePuzzle) => void;
  onFault: () => void;
}

export function TilesPage({ active, puzzle, onChange, onFault }: Props): JSX.Element | null {
  const plays = useKept<TilePuzzle, Play>(FRESH);
  const game = useGame(puzzle, plays);
  const search = useSearch(plays);
  const { position, replay } = game;
  const { job } = search;
  const draft = useDraft({ puzzle, position, onChange: change, onFault: clearOtherFaults });
  const reader = usePictureReader({
    active,
    puzzle,
    onChange: change,
    onError: (message) => draft.complain({ message }),
  });
  const [mode, setMode] = useState<Mode>("play");
  const [held, setHeld] = useStateFor<number | undefined>(puzzle, undefined);
  const [picture, setPicture] = useState<string | undefined>(undefined);
  const [chosenSpeed, setSpeed] = useState<number | undefined>(undefined);
  const hint = useHint(puzzle, game, job, mode === "hint" && !replay);
  const stage = useRef<HTMLDivElement>(null);
  const swapping = mode === "swap";
  const speed = chosenSpeed ?? speedFor(replay?.route.pushes.length ?? 0);
  const address = puzzle.pieces ?? picture;
  const art = address ? { address, isByNumber: Boolean(puzzle.pieces) } : undefined;
  const needsNoHelp = !draft.isFresh && (position.solved || position.whyUnsolvable !== undefined);

  const slide = (letter: string) => position.legalMoves.includes(letter) && push(letter);
  const sliding = Object.entries(ARROWS).map(([key, it]) => [key, () => slide(it)] as const);
  useKeys(active && mode !== "learn", {
    ...(swapping ? {} : replay ? steppingKeys(game.step) : Object.fromEntries(sliding)),
    Escape: swapping ? () => switchMode("play") : undefined,
    Undo: undo,
  });

  useEffect(() => {
    const hasEnded = job.state.kind === "cancelled" || job.state.kind === "failed";
    if (mode === "hint" && hasEnded) setMode("play");
  }, [job.state]);

  // A solution doesn't play on behind the player's back.
  useLayoutEffect(() => {
    const pause = (play: Play) => ({
      ...play,
      replay: play.replay && { ...play.replay, playing: false },
    });
    return () => plays.update(puzzle, pause);
  }, [puzzle, active]);

  function clearOtherFaults() {
    job.dismiss();
    onFault();
  }

  /** Any change but one by Back or Forward ends the search. */
  function change(next: TilePuzzle, staysSwapping = false) {
    job.forget();
    draft.complain(undefined);
    if (swapping && !staysSwapping) setMode("play");
    onChange(next);
    reveal(stage.current);
  }

  /** Changes something about the puzzle that leaves the moves made on it standing. */
  function amend(changes: Partial<TilePuzzle>) {
    const next = { ...puzzle, ...changes };
    plays.update(next, () => ({ turns: turnsShown(game) }));
    change(next);
  }

  function push(moves: string) {
    draft.pass();
    job.dismiss();
    game.push(moves);
  }

  function undo() {
    if (game.moves) game.undo();
    else if (puzzle.beforeSwap) change(puzzle.beforeSwap, true);
  }

  function restart() {
    job.forget();
    if (!game.moves && !replay && puzzle.beforeSwap) change(unswapped(puzzle), true);
    else game.update(() => FRESH);
  }

  function touch(tile: number) {
    if (!swapping) {
      const moves = movesToPush(puzzle.board, game.moves, tile);
      if (moves) push(moves);
    } else if (held === undefined || held === tile) {
      setHeld(held === tile ? undefined : tile);
    } else {
      const board = swapTiles(puzzle.board, game.moves, held, tile);
      setHeld(undefined);
      change({ ...puzzle, board, isDealt: false, beforeSwap: puzzle }, true);
    }
  }

  function switchMode(next: Mode) {
    if (mode === "hint") job.forget();
    if (replay && next !== "play" && next !== "learn") game.update(takingOver);
    setHeld(undefined);
    setMode(next);
    reveal(stage.current);
    if (swapping || next === "swap")
      stage.current?.querySelector<HTMLElement>(".board")?.focus({ preventScroll: true });
  }

  function toggleHint() {
    if (mode === "hint" && !draft.isFresh) switchMode("play");
    else if (!draft.isFresh || draft.enterBoard()) switchMode("hint");
  }

  function solve() {
    if (replay && !draft.isFresh) return game.seek({ index: replay.index, playing: true });
    const asked = draft.isFresh ? draft.enterBoard() : puzzle;
    if (!asked) return;
    const { turns } = plays.of(asked);
    const { solved, whyUnsolvable } = positionAfter(asked, turns.join(""));
    setMode("play");
    draft.pass();
    if (!solved && !whyUnsolvable) search.solve(asked, turns, "auto");
  }

  function changePicture(address?: string) {
    if (picture) URL.revokeObjectURL(picture);
    setPicture(address);
    if (puzzle.pieces) amend({ pieces: undefined });
    reveal(stage.current);
  }

  const reviewButton = (
    <Button
      icon="review"
      unavailable={game.turns.length === 0 || position.whyUnsolvable !== undefined}
      onClick={() => {
        setMode("play");
        search.review(puzzle, game.turns);
      }}
    >
      Review my moves
    </Button>
  );
  const hasJustWon = position.solved && game.turns.length > 0 && !replay && !game.review;

  if (mode === "learn") {
    return (
      <LearnPage
        active={active}
        question={{ board: position.board, goal: puzzle.goal, metric: "single" }}
        onChange={change}
        onClose={() => setMode("play")}
      >
        {reader.dialog}
      </LearnPage>
    );
  }
  if (!active) return null;
  return (
    <div class="page">
      <div class="play" ref={stage}>
        <Stage
          game={game}
          mode={mode}
          hint={hint}
          held={held}
          art={art}
          speed={speed}
          onTile={touch}
        />
      </div>
      <div class="side">
        <div class="actions" role="group" aria-label="Play">
          <Button icon="shuffle" onClick={() => change(scrambled(puzzle, sizeOf(position)))}>
            Scramble
          </Button>
          <Button
            icon="restart"
            unavailable={
              !game.moves && !replay && !puzzle.beforeSwap && job.state.kind !== "running"
            }
            onClick={restart}
          >
            Restart
          </Button>
          <Button icon="undo" unavailable={!game.moves && !puzzle.beforeSwap} onClick={undo}>
            Undo
          </Button>
          <Button
            icon="hint"
            pressed={mode === "hint"}
            unavailable={needsNoHelp && mode !== "hint"}
            onClick={toggleHint}
          >
            Hint
          </Button>
          <Button icon="solve" look="primary" unavailable={needsNoHelp} onClick={solve}>
            Solve
          </Button>
        </div>
        {swapping && (
          <Button icon="check" onClick={() => switchMode("play")}>
            Done swapping
          </Button>
        )}
        {hasJustWon && !swapping && reviewButton}
        <div class="live" aria-live="polite">
          {position.whyUnsolvable && !swapping && !draft.fault && (
            <Notice tone="bad" title="No solution">
              <p>{sentence(position.whyUnsolvable)}</p>
            </Notice>
          )}
        </div>
        <Results
          puzzle={puzzle}
          game={game}
          search={search}
          speed={speed}
          onSpeed={setSpeed}
          onBoard={() => reveal(stage.current)}
        />
        <Setup
          position={position}
          draft={draft}
          swapping={swapping}
          hasPicture={art !== undefined}
          onSwapping={(swapping) => switchMode(swapping ? "swap" : "play")}
          onPicture={changePicture}
          onReadPicture={reader.open}
        />
        <GoalPanel
          puzzle={puzzle}
          position={position}
          art={art}
          onChange={change}
          onMetric={(metric) => amend({ metric })}
        />
        <section class="panel" aria-labelledby="study-title">
          <h2 id="study-title">Get better</h2>
          <div class="row">
            {!(hasJustWon && !swapping) && reviewButton}
            <Button
              icon="tree"
              onClick={() => (!draft.isFresh || draft.enterBoard()) && switchMode("learn")}
            >
              Learn A*
            </Button>
          </div>
        </section>
        <Dock puzzle={puzzle} game={game} search={search} />
      </div>
      {reader.dialog}
    </div>
  );
}
