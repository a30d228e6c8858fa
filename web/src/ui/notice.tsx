import type { ComponentChildren, JSX } from "preact";
import { Button } from "./button";

interface Props {
  tone: "good" | "bad" | "plain";
  title?: string;
  children?: ComponentChildren;
  onClose?: () => void;
}

export function Notice({ tone, title, children, onClose }: Props): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
      {onClose && <Button look="quiet" icon="close" label="Dismiss" onClick={onClose} />}
      {title && <strong>{title}</strong>}
      {children}
    </div>
  );
}
