import type { Position } from "./engine/types";

/** A picture that is spread over the tiles. */
export interface Art {
  address: string;
  /** Whether its cells are in the order of the tiles' numbers, and not in that of the goal. */
  isByNumber: boolean;
}

type Style = Record<string, string | number>;

export function artStyle(art: Art | undefined, { width, height }: Position): Style {
  return {
    "--width": width,
    "--height": height,
    "--picture": art ? `url("${art.address}")` : "none",
  };
}

/** Where the tile with `label` is cut from the picture. */
export function pieceStyle(art: Art | undefined, position: Position, label: string): Style {
  const { width, wholeGoal } = position;
  const cell = art?.isByNumber ? Number(label) - 1 : wholeGoal.indexOf(label);
  return { "--home-column": cell % width, "--home-row": Math.floor(cell / width) };
}
