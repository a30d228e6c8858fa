import type { JSX } from "preact";
import { counted } from "../text";
import type { SearchNode, SearchStep } from "../tiles/engine/types";

const [WIDTH, HEIGHT] = [360, 170];
const MARGIN = 13;

/** A node's radius, and the least at which its g + h is written in it. */
const [MOST_RADIUS, LEAST_RADIUS, LABELLED_RADIUS] = [11, 1.6, 7];

/** Each node's place across the tree, in leaves. Parents come before their children. */
function columns(nodes: SearchNode[]): { middles: number[]; leaves: number } {
  const spans = nodes.map(() => 0);
  for (let node = nodes.length - 1; node >= 0; node--) {
    spans[node] ||= 1;
    const { parent } = nodes[node]!;
    if (parent !== null) spans[parent]! += spans[node]!;
  }
  const nextFree = nodes.map(() => 0);
  const middles = nodes.map(({ parent }, node) => {
    const left = (nextFree[node] = parent === null ? 0 : nextFree[parent]!);
    if (parent !== null) nextFree[parent] = left + spans[node]!;
    return left + spans[node]! / 2;
  });
  return { middles, leaves: spans[0]! };
}

interface Props {
  nodes: SearchNode[];
  steps: SearchStep[];
  index: number;
  current: number;
}

/** The search tree as far as step `index`, with the way to the `current` node marked. */
export function Tree({ nodes: all, steps, index, current }: Props): JSX.Element {
  const taken = steps.slice(0, index + 1);
  const nodes = all.slice(0, taken.at(-1)!.nodes);
  const closed = new Set(taken.map((step) => step.node));
  const way = new Set<number>();
  for (let node: number | null = current; node !== null; node = nodes[node]!.parent) way.add(node);

  const { middles, leaves } = columns(nodes);
  const depth = Math.max(3, ...nodes.map((node) => node.g));
  const [across, down] = [(WIDTH - MARGIN) / leaves, (HEIGHT - 2 * MARGIN) / depth];
  const radius = Math.max(LEAST_RADIUS, Math.min(MOST_RADIUS, 0.46 * across, 0.42 * down));
  const x = (node: number) => MARGIN / 2 + middles[node]! * across;
  const y = (node: number) => MARGIN + nodes[node]!.g * down;
  const look = (node: number) => (way.has(node) ? "way" : closed.has(node) ? "closed" : "open");

  return (
    <svg
      class="tree"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`The search tree, with ${counted(nodes.length, "board")}`}
    >
      {nodes.map(
        ({ parent }, node) =>
          parent !== null && (
            <line class={look(node)} x1={x(parent)} y1={y(parent)} x2={x(node)} y2={y(node)} />
          ),
      )}
      {nodes.map(({ g, h }, node) => (
        <g class={look(node)} transform={`translate(${x(node)} ${y(node)})`}>
          <circle r={node === current ? Math.max(radius, 4) : radius} />
          {radius >= LABELLED_RADIUS && <text font-size={radius}>{g + h}</text>}
        </g>
      ))}
    </svg>
  );
}
