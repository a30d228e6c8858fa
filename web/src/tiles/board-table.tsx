import type { JSX } from "preact";

interface Props {
  label: string;
  tiles: number[];
  width: number;
}

/** A board as a table, which screen readers can walk by row and column. */
export function BoardTable({ label, tiles, width }: Props): JSX.Element {
  const rows = Array.from({ length: tiles.length / width }, (_, row) =>
    tiles.slice(row * width, (row + 1) * width),
  );
  return (
    <table aria-label={label}>
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.map((tile) => (
              <td>{tile || <span class="unseen">blank</span>}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
