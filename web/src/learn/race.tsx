import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../text";
import type { TilesJob } from "../tiles/engine";
import type { Explanation, Heuristic, Question } from "../tiles/engine/types";
import { Button } from "../ui/button";
import { Select } from "../ui/select";
import { useStateFor } from "../ui/use-state-for";
import { HEURISTICS } from "./heuristics";

function nameOf(heuristic: Heuristic): string {
  return HEURISTICS.find(([value]) => value === heuristic)![1];
}

function outcome({ estimate, expanded, length, lowerBound = 0 }: Explanation): string {
  const end =
    length === undefined
      ? `gave up after ${counted(expanded, "step")}, knowing that it takes at least ${lowerBound}`
      : `found ${counted(length, "move")} in ${counted(expanded, "step")}`;
  return estimate === undefined ? `It ${end}.` : `It estimated ${estimate}, and ${end}.`;
}

function verdict(heuristics: Heuristic[], results: Explanation[]): string {
  const [first, second] = results.map((it) => (it.length === undefined ? Infinity : it.expanded));
  if (first === second)
    return first === Infinity ? "Neither got there: try an easy board." : "A tie.";
  return `${nameOf(heuristics[first! < second! ? 0 : 1]!)} wins.`;
}

/** Runs A* with two heuristics. Their bars grow at the same steps a second, so the winner stops first. */
export function Race({ question, job }: { question: Question; job: TilesJob }): JSX.Element {
  const [heuristics, setHeuristics] = useState<Heuristic[]>(["manhattan", "linear-conflict"]);
  const [results, setResults] = useStateFor<Explanation[] | undefined>(heuristics, undefined);
  const most = Math.max(1, ...(results ?? []).map((result) => result.expanded));

  function race() {
    setResults(undefined);
    job.start("Racing", "race", { ...question, heuristics }, setResults);
  }

  return (
    <section class="panel race" aria-labelledby="race-title">
      <h2 id="race-title">Race two heuristics</h2>
      <div class="pairs">
        {["First", "Second"].map((label, lane) => (
          <Select<Heuristic>
            label={label}
            value={heuristics[lane]!}
            options={HEURISTICS}
            onChange={(heuristic) => setHeuristics(heuristics.with(lane, heuristic))}
          />
        ))}
      </div>
      <Button icon="goal" onClick={race}>
        Race
      </Button>
      <div class="live" aria-live="polite">
        {results?.map((result, lane) => (
          <div class="lane" style={{ "--share": result.expanded / most }}>
            <strong>{nameOf(heuristics[lane]!)}</strong>
            <span class="track" />
            <p class="aside">{outcome(result)}</p>
          </div>
        ))}
        {results && <strong>{verdict(heuristics, results)}</strong>}
      </div>
    </section>
  );
}
