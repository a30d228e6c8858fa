import type { JSX } from "preact";
import { messageOf } from "../text";
import { Button } from "../ui/button";
import { FaultNotice } from "../ui/fault";
import { FileButton } from "../ui/file-button";
import { addressOf, openPicture } from "../ui/image";
import { Select } from "../ui/select";
import type { Position } from "./engine/types";
import type { Draft } from "./use-draft";

const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10].map((side) => [side, `${side}`] as const);
const LEAST_LINES = 4;
const MOST_LINES = 12;

/** Enough for a picture that is drawn on a hundred tiles. */
const PICTURE_SIDE = 1400;

interface Props {
  position: Position;
  draft: Draft;
  swapping: boolean;
  hasPicture: boolean;
  onSwapping: (swapping: boolean) => void;
  onPicture: (address?: string) => void;
  onReadPicture: () => void;
}

export function Setup(props: Props): JSX.Element {
  const { position, draft, swapping, hasPicture, onSwapping, onPicture, onReadPicture } = props;
  const { width, height } = position;
  const lines = Math.max(LEAST_LINES, Math.min(draft.text.split("\n").length, MOST_LINES));

  function addPicture(file: File) {
    draft.complain(undefined);
    openPicture(file, PICTURE_SIDE)
      .then(addressOf)
      .then(onPicture, (error) => draft.complain({ message: messageOf(error) }));
  }

  return (
    <section class="panel" aria-labelledby="tiles-setup">
      <h2 id="tiles-setup">Set up a board</h2>
      <div class="pairs">
        <Select
          label="Columns"
          value={width}
          options={SIDES}
          onChange={(width) => draft.resize(`${width}x${height}`)}
        />
        <Select
          label="Rows"
          value={height}
          options={SIDES}
          onChange={(height) => draft.resize(`${width}x${height}`)}
        />
      </div>
      <div class="field">
        <label for="board-text">Paste or type a board</label>
        <textarea
          id="board-text"
          rows={lines}
          placeholder={"8 6 7\n2 5 4\n3 0 1"}
          spellcheck={false}
          autocapitalize="off"
          value={draft.text}
          onInput={(event) => draft.type(event.currentTarget.value)}
        />
      </div>
      <div class="pairs">
        <Button onClick={draft.enterBoard}>Use as board</Button>
        <Button onClick={draft.enterGoal}>Use as goal</Button>
      </div>
      {draft.fault && <FaultNotice fault={draft.fault} />}
      <div class="pairs">
        <Button icon="camera" onClick={onReadPicture}>
          From a picture
        </Button>
        <Button icon="swap" pressed={swapping} onClick={() => onSwapping(!swapping)}>
          Swap tiles
        </Button>
      </div>
      {hasPicture ? (
        <Button icon="picture" onClick={() => onPicture(undefined)}>
          Remove picture
        </Button>
      ) : (
        <FileButton onFile={addPicture}>Add a picture</FileButton>
      )}
    </section>
  );
}
