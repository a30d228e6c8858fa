import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "./button";
import type { IconName } from "./icon";

export function CopyButton({
  icon,
  label,
  text,
}: {
  icon: IconName;
  label: string;
  text: string;
}): JSX.Element {
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // Pages served over plain HTTP have no clipboard.
      prompt("Copy this:", text);
    }
  }

  return (
    <Button look="quiet" icon={copied ? "check" : icon} onClick={() => void copy()}>
      <span class="caption" aria-live="polite">
        {copied ? "Copied" : label}
      </span>
    </Button>
  );
}
