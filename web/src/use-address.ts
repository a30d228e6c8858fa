/** Keeps the page, its puzzles and the browser's history in step. */

import { useLayoutEffect, useState } from "preact/hooks";
import { type Page, pageOf, type Puzzles, readLink, writeLink } from "./link";
import { numbersEngine } from "./numbers/engine";
import { firstHand } from "./numbers/engine/instant";
import { messageOf } from "./text";
import { tilesEngine } from "./tiles/engine";
import { firstPuzzle } from "./tiles/puzzle";

const ENGINES = { tiles: tilesEngine, numbers: numbersEngine };

/** As many as a browser keeps entries of history. */
const MAX_VISITS = 100;

export interface Place extends Puzzles {
  page: Page;
  /** Why the address couldn't be followed. It stays as it is, for the user to mend. */
  trouble?: { title: string; message: string };
}

/** The very puzzle of each entry of history, since the moves made on it are kept under that. */
const visits = new Map<string, Puzzles>();

function remember(place: Place): void {
  const id = typeof history.state === "string" ? history.state : `${Math.random()}`;
  visits.set(id, { [place.page]: place[place.page] });
  if (visits.size > MAX_VISITS) visits.delete(visits.keys().next().value!);
  history.replaceState(id, "", writeLink(place.page, place));
}

function followed(before: Puzzles, hash: string): Place {
  const page = pageOf(hash);
  const place: Place = { ...before, page, trouble: undefined };
  try {
    const [link, visit] = [readLink(hash), visits.get(history.state as string) ?? {}];
    const known = [visit, before].find((it) => writeLink(page, it) === writeLink(page, link));
    if (link[page]) Object.assign(place, { [page]: (known ?? link)[page] });
  } catch (error) {
    place.trouble = { title: "This link is damaged", message: messageOf(error) };
  }
  if (page === "tiles") place.tiles ??= firstPuzzle();
  else place.numbers ??= firstHand();
  return place;
}

/** Loads what the address needs, and no more. */
export async function firstPlace(): Promise<Place> {
  const { hash } = location;
  await ENGINES[pageOf(hash)].load();
  return hash === location.hash ? followed({}, hash) : firstPlace();
}

export interface Address {
  place: Place;
  /** The browser's Back button undoes it. */
  change: (puzzles: Puzzles) => void;
  dismissTrouble: () => void;
}

export function useAddress(first: Place): Address {
  const [place, setPlace] = useState(first);

  useLayoutEffect(() => {
    function follow() {
      const { hash } = location;
      const title = "That puzzle’s solver couldn’t be loaded";
      ENGINES[pageOf(hash)].load().then(
        () => hash === location.hash && setPlace((place) => followed(place, hash)),
        (error) => setPlace((it) => ({ ...it, trouble: { title, message: messageOf(error) } })),
      );
    }
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  useLayoutEffect(() => {
    if (!place.trouble) remember(place);
  }, [place]);

  return {
    place,
    change(puzzles) {
      if (puzzles[pageOf(location.hash)]) history.pushState(null, "", location.href);
      setPlace((place) => ({ ...place, ...puzzles, trouble: undefined }));
    },
    dismissTrouble: () => setPlace((place) => ({ ...place, trouble: undefined })),
  };
}
