import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { writeLink } from "./link";
import { NumbersPage } from "./numbers/numbers-page";
import { TilesPage } from "./tiles/tiles-page";
import { Button } from "./ui/button";
import { CopyButton } from "./ui/copy-button";
import { Notice } from "./ui/notice";
import { ThemeButton } from "./ui/theme-button";
import { type Place, useAddress } from "./use-address";

const TITLES = { tiles: "Sliding tiles", numbers: "24 & Countdown" };

export function App({ first }: { first: Place }): JSX.Element {
  const { place, change, dismissTrouble } = useAddress(first);
  const link = new URL(writeLink(place.page, place), location.href).href;

  useLayoutEffect(() => {
    document.title = `${TITLES[place.page]} · Parlour`;
  }, [place.page]);

  return (
    <>
      <header class="masthead">
        <h1>
          <img src="./icon.svg" alt="" width="34" height="34" />
          <span class="caption">Parlour</span>
        </h1>
        <nav aria-label="Puzzles">
          {(["tiles", "numbers"] as const).map((page) => (
            <a
              key={page}
              href={writeLink(page, place)}
              aria-current={page === place.page ? "page" : undefined}
            >
              {TITLES[page]}
            </a>
          ))}
        </nav>
        <div class="masthead-tools">
          <CopyButton icon="link" label="Copy link" text={link} />
          <ThemeButton />
        </div>
      </header>
      <main>
        {place.trouble && (
          <Notice tone="bad" title={place.trouble.title}>
            <p>{place.trouble.message}</p>
            <Button onClick={dismissTrouble}>Play the puzzle below instead</Button>
          </Notice>
        )}
        {place.tiles && (
          <TilesPage
            active={place.page === "tiles"}
            puzzle={place.tiles}
            onChange={(tiles) => change({ tiles })}
            onFault={dismissTrouble}
          />
        )}
        {place.numbers && (
          <NumbersPage
            active={place.page === "numbers"}
            hand={place.numbers}
            onChange={(numbers) => change({ numbers })}
            onFault={dismissTrouble}
          />
        )}
      </main>
      <footer>Everything is worked out on this device. Nothing that you enter leaves it.</footer>
    </>
  );
}
