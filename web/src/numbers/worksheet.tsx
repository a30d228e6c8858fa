import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Difficulty, Rules } from "../engine/types";
import { Button } from "../ui/button";
import { JobStatus } from "../ui/job-status";
import { Select } from "../ui/select";
import { useJob } from "../ui/use-job";

const COUNTS = [6, 12, 20, 40].map((count) => [count, `${count}`] as const);

interface Props {
  rules: Rules;
  difficulty?: Difficulty;
  onClose: () => void;
}

/** A dialog that shows the library's worksheet, ready to print. */
export function Worksheet({ rules, difficulty, onClose }: Props): JSX.Element {
  const [count, setCount] = useState(12);
  const [html, setHtml] = useState<string | undefined>(undefined);
  const job = useJob([]);
  const dialog = useRef<HTMLDialogElement>(null);
  const frame = useRef<HTMLIFrameElement>(null);

  function deal() {
    setHtml(undefined);
    job.start("Dealing the puzzles", "worksheet", { rules, difficulty, count }, setHtml);
  }

  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(deal, [count]);

  return (
    <dialog ref={dialog} class="panel" aria-labelledby="worksheet-title" onClose={onClose}>
      <div class="panel-head">
        <h2 id="worksheet-title">Worksheet</h2>
        <Button look="quiet" icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      <div class="row">
        <Select label="Puzzles" value={count} options={COUNTS} onChange={setCount} />
        <Button onClick={deal}>Deal again</Button>
        <Button
          look="primary"
          icon="print"
          unavailable={!html}
          onClick={() => frame.current?.contentWindow?.print()}
        >
          Print
        </Button>
      </div>
      <JobStatus job={job} />
      {html && <iframe ref={frame} title="Worksheet" srcdoc={html} />}
    </dialog>
  );
}
