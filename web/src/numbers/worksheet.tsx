import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { JobStatus } from "../ui/job-status";
import { Select } from "../ui/select";
import { useJob } from "../ui/use-job";
import { numbersEngine } from "./engine";
import type { Difficulty, Hand } from "./engine/types";
import { DIFFICULTIES } from "./games";

const COUNTS = [6, 12, 20, 40].map((count) => [count, `${count}`] as const);

interface Props {
  /** The sheet is of this hand's game. */
  like: Hand;
  usual?: Difficulty;
  onClose: () => void;
}

/** Makes `html` what the page prints, however printing is asked for. Returns how to undo that. */
function printInstead(html: string): () => void {
  const host = document.body.appendChild(document.createElement("div"));
  host.id = "printout";
  const sheet = new DOMParser().parseFromString(html, "text/html").documentElement;
  // The shadow keeps the sheet's styles and the page's apart.
  host.attachShadow({ mode: "open" }).append(sheet);
  return () => host.remove();
}

/** A dialog that shows the library's worksheet, ready to print. */
export function Worksheet({ like, usual, onClose }: Props): JSX.Element {
  const isRated = !like.allow && !like.targets;
  const [count, setCount] = useState(12);
  const [difficulty, setDifficulty] = useState(isRated ? usual : undefined);
  const [html, setHtml] = useState<string | undefined>(undefined);
  const job = useJob(numbersEngine, []);

  function deal() {
    setHtml(undefined);
    job.start("Dealing the puzzles", "worksheet", { like, difficulty, count }, setHtml);
  }

  useLayoutEffect(deal, [count, difficulty]);
  useLayoutEffect(() => (html ? printInstead(html) : undefined), [html]);

  return (
    <Dialog title="Worksheet" size="full" onClose={onClose}>
      <div class="row wrapping">
        {!like.targets && (
          <Select label="Puzzles" value={count} options={COUNTS} onChange={setCount} />
        )}
        {isRated && (
          <Select
            label="Difficulty"
            value={difficulty}
            options={DIFFICULTIES}
            onChange={setDifficulty}
          />
        )}
        {!like.targets && <Button onClick={deal}>Deal again</Button>}
        <Button look="primary" icon="print" unavailable={!html} onClick={() => print()}>
          Print
        </Button>
      </div>
      <JobStatus job={job} />
      {html && <iframe title="Worksheet" srcdoc={html} />}
    </Dialog>
  );
}
