import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button";
import { reveal } from "./motion";
import { Notice } from "./notice";

/** What is wrong with something typed, and perhaps another way to read it. */
export interface Fault {
  message: string;
  remedy?: { name: string; take: () => void };
}

/** It comes into view, since the button that found the fault may be far from the text. */
export function FaultNotice({ fault }: { fault: Fault }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reveal(element.current), [fault]);
  return (
    <div ref={element} class="fault">
      <Notice tone="bad">
        <p>{fault.message}</p>
        {fault.remedy && <Button onClick={fault.remedy.take}>{fault.remedy.name}</Button>}
      </Notice>
    </div>
  );
}

/** What `read` gives, or nothing if it throws. */
export function readable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
