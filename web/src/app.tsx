import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { firstHand, scramble } from "./engine/instant";
import type { Hand, TilePuzzle } from "./engine/types";
import { type Link, readLink, writeLink } from "./link";
import { NumbersPage } from "./numbers/numbers-page";
import { messageOf } from "./text";
import { TilesPage } from "./tiles/tiles-page";
import { Button } from "./ui/button";
import { CopyButton } from "./ui/copy-button";
import { Notice } from "./ui/notice";
import { ThemeButton } from "./ui/theme-button";

const PAGES = [
  { page: "tiles", title: "Sliding tiles" },
  { page: "numbers", title: "24 & Countdown" },
] as const;

interface State {
  page: Link["page"];
  puzzle: TilePuzzle;
  hand: Hand;
  /** Why the address couldn't be read. It stays as it is, for the user to mend. */
  damage?: string;
}

function followAddress(state: State): State {
  try {
    if (location.hash.length <= 1) return { ...state, damage: undefined };
    const link = readLink(location.hash);
    // Coming back to the puzzle in play keeps the moves made on it.
    const isSame = writeLink(link) === writeLink({ ...state, page: link.page });
    return { ...state, ...(isSame ? { page: link.page } : link), damage: undefined };
  } catch (error) {
    return { ...state, damage: messageOf(error) };
  }
}

export function App(): JSX.Element {
  const [state, setState] = useState(() =>
    followAddress({ page: "tiles", puzzle: scramble(4, 4, "blank-last"), hand: firstHand() }),
  );
  const address = writeLink(state);

  useLayoutEffect(() => {
    const follow = () => setState(followAddress);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  useLayoutEffect(() => {
    if (!state.damage && location.hash !== address) history.replaceState(null, "", address);
    document.title = `${PAGES.find(({ page }) => page === state.page)?.title} · Parlour`;
  }, [state]);

  /** Unless the change is a small edit, the browser's Back button undoes it. */
  function change(changes: Partial<State>, isEdit = false) {
    if (!isEdit) history.pushState(null, "", location.href);
    setState((state) => ({ ...state, ...changes, damage: undefined }));
  }

  return (
    <>
      <header class="masthead">
        <h1>
          <img src="./icon.svg" alt="" width="34" height="34" />
          Parlour
        </h1>
        <nav aria-label="Puzzles">
          {PAGES.map(({ page, title }) => (
            <a
              key={page}
              href={writeLink({ ...state, page })}
              aria-current={page === state.page ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <div class="masthead-tools">
          <CopyButton icon="link" label="Copy link" text={new URL(address, location.href).href} />
          <ThemeButton />
        </div>
      </header>
      <main>
        {state.damage && (
          <Notice tone="bad" title="This link is damaged">
            <p>{state.damage}</p>
            <Button onClick={() => change({})}>Play the puzzle below instead</Button>
          </Notice>
        )}
        <TilesPage
          active={state.page === "tiles"}
          puzzle={state.puzzle}
          onChange={(puzzle, isEdit) => change({ puzzle }, isEdit)}
        />
        <NumbersPage
          active={state.page === "numbers"}
          hand={state.hand}
          onChange={(hand) => change({ hand })}
        />
      </main>
      <footer>Everything is worked out on this device. Nothing that you enter leaves it.</footer>
    </>
  );
}
