import type { JSX } from "preact";
import { counted } from "../text";
import { Button } from "../ui/button";
import { JobStatus } from "../ui/job-status";
import { Notice } from "../ui/notice";
import { pushes } from "./engine/instant";
import type { Review } from "./engine/types";
import { Player } from "./player";
import { routeOf, showing } from "./play";
import type { TilePuzzle } from "./puzzle";
import { ReviewPanel } from "./review-panel";
import type { Game } from "./use-game";
import type { Search } from "./use-search";

interface Props {
  puzzle: TilePuzzle;
  game: Game;
  search: Search;
}

interface ResultsProps extends Props {
  speed: number;
  onSpeed: (speed: number) => void;
  onBoard: () => void;
}

/** The solution and the review on show. */
export function Results(props: ResultsProps): JSX.Element {
  const { puzzle, game, search, speed, onSpeed, onBoard } = props;
  const { replay, review, position, turns } = game;

  function showShorter(review: Review) {
    game.update((play) => showing(play, routeOf(puzzle, [], review.shorter)));
    onBoard();
  }

  function showBestBefore(move: number) {
    const before = pushes(puzzle, "", turns.join("")).slice(0, move - 1);
    search.show(
      puzzle,
      before.map((push) => push.letters),
    );
    onBoard();
  }

  return (
    <>
      <p class="unseen" role="status">
        {replay &&
          `Found a solution of ${counted(replay.route.pushes.length, "move")}, ${replay.route.optimal ? "" : "not "}proved optimal.`}
      </p>
      {replay && (
        <Player
          replay={replay}
          cells={position.tiles.length}
          speed={speed}
          onSpeed={onSpeed}
          onSeek={game.seek}
          onImprove={(effort) => search.solve(puzzle, replay.route.after, effort)}
          onClose={() => game.update((play) => ({ ...play, replay: undefined }))}
        />
      )}
      {review && (
        <ReviewPanel
          review={review}
          onShorter={() => showShorter(review)}
          onShow={showBestBefore}
        />
      )}
    </>
  );
}

/** The search in hand and what it has to say, at the foot of the screen. */
export function Dock({ puzzle, game, search }: Props): JSX.Element {
  const { offer, isUnbeaten, update } = game;
  return (
    <div class="dock">
      <JobStatus
        job={search.job}
        aside={search.subject && search.subject !== puzzle ? "(for another board)" : undefined}
      />
      <div class="live" aria-live="polite">
        {isUnbeaten && (
          <Notice tone="plain" onClose={() => update((play) => ({ ...play, isUnbeaten: false }))}>
            Nothing shorter turned up.
          </Notice>
        )}
        {offer && (
          <Notice tone="good" onClose={() => update((play) => ({ ...play, offer: undefined }))}>
            <p>
              Found {offer.optimal ? "an optimal" : "a"} route of{" "}
              {counted(offer.pushes.length, "move")}, from where the search began.
            </p>
            <Button onClick={() => update((play) => showing(play, offer))}>Show it</Button>
          </Notice>
        )}
      </div>
    </div>
  );
}
