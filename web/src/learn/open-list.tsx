import type { JSX } from "preact";
import { pushWords } from "../tiles/commentary";
import type { SearchNode, SearchStep } from "../tiles/engine/types";

/** The front of the open list after `step`. */
export function OpenList({ nodes, step }: { nodes: SearchNode[]; step: SearchStep }): JSX.Element {
  function drawRow(number: number) {
    const { g, h, push } = nodes[number]!;
    const isNew = number >= step.nodes - step.opened;
    return (
      <tr>
        <th scope="row">
          {push && pushWords(push)} {isNew && <small>new</small>}
        </th>
        <td>{g}</td>
        <td>{h}</td>
        <td>{g + h}</td>
      </tr>
    );
  }
  return (
    <table class="open-list">
      <caption>
        Next in the open list <small>{`${step.open} open, ${step.closed} closed`}</small>
      </caption>
      <thead>
        <tr>
          <th scope="col">Last move</th>
          <th scope="col">g</th>
          <th scope="col">h</th>
          <th scope="col">g + h</th>
        </tr>
      </thead>
      <tbody>{step.front.map(drawRow)}</tbody>
    </table>
  );
}
