import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { LearnPage } from "../learn/learn-page";
import { sentence } from "../text";
import { Button } from "../ui/button";
import type { IconName } from "../ui/icon";
import { reveal } from "../ui/motion";
import { Notice } from "../ui/notice";
import { steppingKeys } from "../ui/transport";
import { useKeys } from "../ui/use-keys";
import { GoalPanel } from "./goal-panel";
import { unshelved } from "./play";
import { speedFor } from "./player";
import { scrambled, sizeOf } from "./puzzle";
import { Dock, Results } from "./results";
import { Setup } from "./setup";
import { Stage } from "./stage";
import { type PageProps, useControls } from "./use-controls";
import { usePictureReader } from "./use-picture-reader";

const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

interface ActionProps {
  icon: IconName;
  name: string;
  /** Without it, the button is unavailable. */
  act?: () => void;
  pressed?: boolean;
  look?: "primary";
}

function Action({ name, act, ...looks }: ActionProps): JSX.Element {
  return (
    <Button {...looks} unavailable={!act} onClick={() => act?.()}>
      {name}
    </Button>
  );
}

export function TilesPage(props: PageProps): JSX.Element | null {
  const { active, puzzle } = props;
  const stage = useRef<HTMLDivElement>(null);
  const controls = useControls(props, stage);
  const { game, draft, search, mode, change, switchMode } = controls;
  const { position, replay, shelved } = game;
  const reader = usePictureReader({ active, puzzle, onChange: change, onFault: draft.complain });
  const [picture, setPicture] = useState<string | undefined>(undefined);
  const [chosenSpeed, setSpeed] = useState<number | undefined>(undefined);
  const swapping = mode === "swap";
  const speed = chosenSpeed ?? speedFor(replay?.route.pushes.length ?? 0);
  const address = puzzle.pieces ?? picture;
  const art = address ? { address, isByNumber: Boolean(puzzle.pieces) } : undefined;

  const slide = (letter: string) => position.legalMoves.includes(letter) && controls.push(letter);
  const sliding = Object.entries(ARROWS).map(([key, it]) => [key, () => slide(it)] as const);
  useKeys(active && mode !== "learn", {
    ...(swapping ? {} : replay ? steppingKeys(game.step) : Object.fromEntries(sliding)),
    Escape: swapping ? () => switchMode("play") : undefined,
    Undo: controls.undo,
  });

  function changePicture(address?: string) {
    if (picture) URL.revokeObjectURL(picture);
    setPicture(address);
    if (puzzle.pieces) controls.amend({ pieces: undefined });
    reveal(stage.current);
  }

  if (mode === "learn") {
    return (
      <LearnPage
        active={active}
        question={{ board: position.board, goal: puzzle.goal, metric: "single" }}
        onChange={change}
        onClose={() => switchMode("play")}
      >
        {reader.dialog}
      </LearnPage>
    );
  }
  if (!active) return null;
  const reviewButton = <Action icon="review" name="Review my moves" act={controls.review} />;
  const hasJustWon = position.solved && controls.review && !replay && !game.review && !swapping;
  return (
    <div class="page">
      <div class="play" ref={stage}>
        <Stage controls={controls} art={art} speed={speed} />
      </div>
      <div class="side">
        <div class="actions" role="group" aria-label="Play">
          <Action
            icon="shuffle"
            name="Scramble"
            act={() => change(scrambled(puzzle, sizeOf(position)))}
          />
          <Action icon="restart" name="Restart" act={controls.restart} />
          <Action icon="undo" name="Undo" act={controls.undo} />
          <Action icon="hint" name="Hint" act={controls.toggleHint} pressed={mode === "hint"} />
          <Action icon="solve" name="Solve" act={controls.solve} look="primary" />
        </div>
        {swapping && <Action icon="check" name="Done swapping" act={() => switchMode("play")} />}
        {hasJustWon && reviewButton}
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
        {shelved && (
          <Action
            icon="undo"
            name="Bring back my earlier moves"
            act={() => game.update(unshelved)}
          />
        )}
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
          onChange={controls.adjust}
          onMetric={(metric) => controls.amend({ metric })}
        />
        <section class="panel" aria-labelledby="study-title">
          <h2 id="study-title">Get better</h2>
          <div class="row">
            {!hasJustWon && reviewButton}
            <Action icon="tree" name="Learn A*" act={() => switchMode("learn")} />
          </div>
        </section>
        <Dock puzzle={puzzle} game={game} search={search} />
      </div>
      {reader.dialog}
    </div>
  );
}
