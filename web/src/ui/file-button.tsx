import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./button";

interface Props {
  children: ComponentChildren;
  /** Whether a phone should open its camera. */
  camera?: boolean;
  onFile: (file: File) => void;
}

/** A button that asks for a picture. */
export function FileButton({ children, camera, onFile }: Props): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={chooser}
        type="file"
        accept="image/*"
        capture={camera ? "environment" : undefined}
        hidden
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          input.value = "";
          if (file) onFile(file);
        }}
      />
      <Button icon={camera ? "camera" : "picture"} onClick={() => chooser.current?.click()}>
        {children}
      </Button>
    </>
  );
}
