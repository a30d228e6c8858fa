import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import address from "../../generated/pictures_bg.wasm?url";
import { Engine } from "../engine/client";
import { messageOf } from "../text";
import type { TilePuzzle } from "../tiles/puzzle";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { FileButton } from "../ui/file-button";
import { addressOf, openPicture } from "../ui/image";
import { JobStatus } from "../ui/job-status";
import { reveal } from "../ui/motion";
import { Select } from "../ui/select";
import { useJob } from "../ui/use-job";
import { useStateFor } from "../ui/use-state-for";
import { CornerPicker } from "./corners";
import type { Corners, jobs, Reading } from "./jobs";
import { Outcome } from "./outcome";

const SIDES = [2, 3, 4, 5, 6, 7, 8];
const SIDE_CHOICES = [[0, "As seen"], ...SIDES.map((side) => [side, `${side}`] as const)] as const;
const USUAL_SIDE = 4;

/** The reader gains nothing from more pixels a side. */
const PHOTO_SIDE = 2400;

/** Keys move a corner in many small steps, and only the last is worth a reading. */
const PAUSE_MS = 250;

const engine = new Engine<typeof jobs>({
  address,
  makeWorker: () => new Worker(new URL("./picture-worker.ts", import.meta.url)),
});

export function load(): Promise<void> {
  return engine.load();
}

interface Picture {
  image: ImageData;
  address: string;
}

/** What the player has told the reader. A side of 0 is left to it. */
interface Hints {
  solved?: ImageData;
  corners?: Corners;
  width: number;
  height: number;
  byEye?: boolean;
}

const NO_HINTS: Hints = { width: 0, height: 0 };

function pixelsOf(canvas: OffscreenCanvas): ImageData {
  return canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
}

function nearEdges({ width, height }: ImageData): Corners {
  const [left, top, right, bottom] = [0.05 * width, 0.05 * height, 0.95 * width, 0.95 * height];
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** The player's corrections stand for as long as a new reading agrees with the old in this. */
function gist({ kind, width, height, tiles, goal }: Reading, { byEye }: Hints): string {
  return JSON.stringify([width, height, kind === "guess" ? Boolean(byEye) : [tiles, goal]]);
}

interface Props {
  /** A picture that was pasted or dropped. */
  given?: File;
  puzzle: TilePuzzle;
  onChange: (puzzle: TilePuzzle) => void;
  onClose: () => void;
}

export function PictureDialog({ given, puzzle, onChange, onClose }: Props): JSX.Element {
  const [picture, setPicture] = useState<Picture | undefined>(undefined);
  const [hints, setHints] = useStateFor(picture, NO_HINTS);
  const [last, setLast] = useStateFor<{ hints: Hints; reading: Reading } | undefined>(
    picture,
    undefined,
  );
  const job = useJob(engine, [picture, hints]);
  const outcome = useRef<HTMLDivElement>(null);
  const seen = last?.reading;
  const corners = hints.corners ?? seen?.corners ?? (picture && nearEdges(picture.image));
  const width = hints.width || seen?.width || hints.height || USUAL_SIDE;
  const height = hints.height || seen?.height || width;

  function open(file: File, take: (canvas: OffscreenCanvas) => Promise<void> | void) {
    openPicture(file, PHOTO_SIDE)
      .then(take)
      .catch((error) => job.fail(messageOf(error)));
  }

  const openPuzzle = (file: File) =>
    open(file, async (it) => setPicture({ image: pixelsOf(it), address: await addressOf(it) }));
  const openSolved = (file: File) =>
    open(file, (it) => setHints({ ...hints, solved: pixelsOf(it), byEye: false }));

  function read({ image }: Picture) {
    const keep = (reading: Reading) => setLast({ hints, reading });
    const size = hints.width || hints.height ? [width, height] : [];
    if (hints.byEye) job.start("Cutting", "cut", { image, width, height, corners: corners! }, keep);
    else job.start("Reading", "read", { ...hints, image, size }, keep);
  }

  useEffect(() => given && openPuzzle(given), [given]);
  useEffect(() => () => picture && URL.revokeObjectURL(picture.address), [picture]);
  useEffect(() => {
    const timer = picture && setTimeout(() => read(picture), hints === NO_HINTS ? 0 : PAUSE_MS);
    return () => clearTimeout(timer);
  }, [picture, hints]);

  // On a phone the reading is below the picture, which must stay put while its corners are moved.
  useEffect(() => {
    if (last && !last.hints.corners) reveal(outcome.current);
  }, [last]);

  const choosers = (
    <div class="pairs">
      <FileButton onFile={openPuzzle}>Choose a picture</FileButton>
      <FileButton camera onFile={openPuzzle}>
        Take a photo
      </FileButton>
    </div>
  );
  return (
    <Dialog title="From a picture" size={picture ? "wide" : "narrow"} onClose={onClose}>
      {picture ? (
        <div class="reader">
          <div>
            <p class="aside">If the frame is off, drag its corners to those of the tiles.</p>
            <CornerPicker
              address={picture.address}
              width={picture.image.width}
              height={picture.image.height}
              corners={corners!}
              onChange={(corners) => setHints({ ...hints, corners })}
            />
          </div>
          <div ref={outcome} hidden={last?.hints !== hints}>
            {last && (
              <Outcome
                key={gist(last.reading, last.hints)}
                reading={last.reading}
                before={puzzle}
                onUse={(puzzle) => {
                  onChange(puzzle);
                  onClose();
                }}
              />
            )}
          </div>
          <div>
            <div class="pairs">
              <Select<number>
                label="Columns"
                value={hints.width}
                options={SIDE_CHOICES}
                onChange={(width) => setHints({ ...hints, width })}
              />
              <Select<number>
                label="Rows"
                value={hints.height}
                options={SIDE_CHOICES}
                onChange={(height) => setHints({ ...hints, height })}
              />
              <FileButton onFile={openSolved}>Add the solved picture</FileButton>
              <Button
                icon="swap"
                pressed={Boolean(hints.byEye)}
                onClick={() => setHints({ ...hints, byEye: !hints.byEye })}
              >
                Arrange by eye
              </Button>
            </div>
            {choosers}
          </div>
        </div>
      ) : (
        <>
          <p>
            Paste or drop a screenshot or a photo of your puzzle, of up to 8 by 8 tiles. It is read
            on this device, and never leaves it.
          </p>
          {choosers}
        </>
      )}
      <div class="dock">
        <JobStatus job={job} />
      </div>
    </Dialog>
  );
}
