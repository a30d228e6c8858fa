/** The picture reader's calls, which run in its worker. */

import { Photo } from "../../generated/pictures";

/** Clockwise from the top left, in the picture's pixels. */
export type Corners = [x: number, y: number][];

export interface Grid {
  width: number;
  height: number;
  corners: Corners;
}

export interface Reading extends Grid {
  kind: "numbers" | "pieces" | "guess";
  /** By cell. */
  tiles: number[];
  doubtful: boolean[];
  /** Absent if it is the tiles in order, with the blank last. */
  goal?: number[];
  doubt?: string;
  swapAdvice?: string;
  /** The board, straightened, with square cells. */
  image: ImageData;
}

/** The pixels along the longer side of a straightened board. */
const BOARD_SIDE = 960;

function photoOf({ width, height, data }: ImageData): Photo {
  return new Photo(width, height, new Uint8Array(data.buffer));
}

function withPhoto(image: ImageData, read: (photo: Photo) => Omit<Reading, "image">): Reading {
  const photo = photoOf(image);
  try {
    const reading = read(photo);
    const side = Math.floor(BOARD_SIDE / Math.max(reading.width, reading.height));
    const [width, height] = [side * reading.width, side * reading.height];
    const bytes = photo.straighten(reading.corners.join(), width, height);
    return { ...reading, image: new ImageData(new Uint8ClampedArray(bytes), width) };
  } finally {
    photo.free();
  }
}

export const jobs = {
  read(job: { image: ImageData; solved?: ImageData; corners?: Corners; size: number[] }): Reading {
    return withPhoto(job.image, (photo) => {
      const solved = job.solved && photoOf(job.solved);
      const json = photo.read(job.corners?.join(), new Uint8Array(job.size), solved);
      return JSON.parse(json) as Reading;
    });
  },
  /** Cuts out the pieces and leaves them as they lie, for the player to arrange. */
  cut({ image, ...grid }: Grid & { image: ImageData }): Reading {
    const cells = grid.width * grid.height;
    const tiles = Array.from({ length: cells }, (_, cell) => (cell + 1) % cells);
    return withPhoto(image, () => ({ ...grid, kind: "guess", tiles, doubtful: [] }));
  },
};
