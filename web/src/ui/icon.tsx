import type { JSX } from "preact";

const PATHS = {
  shuffle:
    "M3 7h3c5 0 6 10 11 10h4M3 17h3c1.7 0 2.9-1.2 4-2.8M21 7h-4c-1.7 0-2.9 1.2-4 2.8M18 4l3 3-3 3M18 14l3 3-3 3",
  undo: "M8 5 4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10",
  restart: "M4.5 14A7.8 7.8 0 1 0 6 7L4 9M4 4v5h5",
  hint: "M9.5 20.5h5M9.5 17c0-3-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7.5z",
  solve:
    "M10 5c.7 5 2 6.3 7 7-5 .7-6.3 2-7 7-.7-5-2-6.3-7-7 5-.7 6.3-2 7-7zM19 3v4M17 5h4M19 17v3M17.5 18.5h3",
  play: "M8 5v14l11-7z",
  pause: "M8.5 5v14M15.5 5v14",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  check: "M5 12.5l4.5 4.5L19 7.5",
  theme: "M20 14.2A8.3 8.3 0 1 1 9.8 4 7 7 0 0 0 20 14.2z",
  swap: "M4 8h15M15.5 4.5 19 8l-3.5 3.5M20 16H5M8.5 12.5 5 16l3.5 3.5",
  picture: "M4 5h16v14H4zM4 16l5-5 5 5 2.5-2.5L20 17M15.5 9h.01",
  list: "M9 7h11M9 12h11M9 17h11M4.5 7h.01M4.5 12h.01M4.5 17h.01",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  camera: "M4 8h3.5L9 5.5h6L16.5 8H20v11H4zM12 10a3.2 3.2 0 1 0 .01 0",
  goal: "M6 21V4M6 5h12l-3 4 3 4H6",
  review: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20 20M8 10.5l2 2 3.2-3.7",
  tree: "M12 3.5a2 2 0 1 0 .01 0M6 16.5a2 2 0 1 0 .01 0M18 16.5a2 2 0 1 0 .01 0M11 7.5l-4 9M13 7.5l4 9",
  close: "M6 6l12 12M18 6 6 18",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
