import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type * as Reader from "../pictures/picture-dialog";
import type { Fault } from "../ui/fault";
import type { TilePuzzle } from "./puzzle";

interface Props {
  active: boolean;
  puzzle: TilePuzzle;
  onChange: (puzzle: TilePuzzle) => void;
  onFault: (fault?: Fault) => void;
}

/** The dialog that reads a board from a picture. It loads when it is asked for, or given one. */
export function usePictureReader({ active, puzzle, onChange, onFault }: Props): {
  open: () => void;
  dialog?: JSX.Element;
} {
  const [shown, setShown] = useState<{ reader: typeof Reader; file?: File } | undefined>(undefined);

  async function open(file?: File) {
    try {
      const reader = await import("../pictures/picture-dialog");
      await reader.load();
      onFault(undefined);
      setShown({ reader, file });
    } catch {
      onFault({ message: "The picture reader couldn’t be loaded. It needs the network once." });
    }
  }

  useLayoutEffect(() => {
    if (!active) return;
    const listening = new AbortController();
    function take(event: Event, file?: File) {
      if (!file) return;
      event.preventDefault();
      void open(file);
    }
    function paste(event: ClipboardEvent) {
      // A spreadsheet copies its cells both as text and as a picture.
      const isText =
        event.target instanceof HTMLTextAreaElement && event.clipboardData?.getData("text");
      if (!isText) take(event, event.clipboardData?.files[0]);
    }
    function allowDrop(event: DragEvent) {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    }
    document.addEventListener("paste", paste, listening);
    document.addEventListener("dragover", allowDrop, listening);
    document.addEventListener("drop", (it) => take(it, it.dataTransfer?.files[0]), listening);
    return () => listening.abort();
  }, [active, puzzle]);

  return {
    open: () => void open(),
    dialog: shown && (
      <shown.reader.PictureDialog
        given={shown.file}
        puzzle={puzzle}
        onChange={onChange}
        onClose={() => setShown(undefined)}
      />
    ),
  };
}
