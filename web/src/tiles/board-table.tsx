import type { JSX } from "preact";
import { rowsOf } from "./puzzle";

interface Props {
  label: string;
  labels: string[];
  width: number;
  /** The style of each cell that has a tile. */
  styleOf?: (label: string) => Record<string, string | number>;
}

/** A board as a table, which screen readers can walk by row and column. */
export function BoardTable({ label, labels, width, styleOf }: Props): JSX.Element {
  const cell = (label: string) =>
    label === "0" || label === "?" ? (
      <td class={label === "0" ? "gap" : "free"}>
        <span class="unseen">{label === "0" ? "blank" : "anything"}</span>
      </td>
    ) : (
      <td class="piece" style={styleOf?.(label)}>
        <span class="numeral">{label}</span>
      </td>
    );
  return (
    <table aria-label={label}>
      <tbody>
        {rowsOf(labels, width).map((row) => (
          <tr>{row.map(cell)}</tr>
        ))}
      </tbody>
    </table>
  );
}
