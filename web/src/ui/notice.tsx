import type { ComponentChildren, JSX } from "preact";

interface Props {
  tone: "good" | "bad" | "plain";
  title?: string;
  children?: ComponentChildren;
}

export function Notice({ tone, title, children }: Props): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
      {title && <strong>{title}</strong>}
      {children}
    </div>
  );
}
