import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../ui/button";

const MAX_MEGABYTES = 30;
const MAX_PIXELS_A_SIDE = 1400;

/** A copy of the picture, small enough to draw on a hundred tiles, at an address within the page. */
async function shrink(file: File): Promise<string> {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, MAX_PIXELS_A_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(image.width * scale),
    Math.ceil(image.height * scale),
  );
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  return URL.createObjectURL(await canvas.convertToBlob());
}

interface Props {
  picture?: string;
  onChange: (picture?: string) => void;
  onError: (message: string) => void;
}

export function PictureButton({ picture, onChange, onError }: Props): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);

  function open(input: HTMLInputElement) {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    if (file.size > MAX_MEGABYTES * 1e6) {
      return onError(
        `“${file.name}” is larger than ${MAX_MEGABYTES} MB. Choose a smaller picture.`,
      );
    }
    shrink(file).then(onChange, () =>
      onError(`“${file.name}” can’t be read as a picture. Choose a JPEG, PNG or WebP file.`),
    );
  }

  function remove(address: string) {
    URL.revokeObjectURL(address);
    onChange(undefined);
  }

  return (
    <>
      <input
        ref={chooser}
        type="file"
        accept="image/*"
        hidden
        onChange={(event) => open(event.currentTarget)}
      />
      <Button icon="picture" onClick={() => (picture ? remove(picture) : chooser.current?.click())}>
        {picture ? "Remove picture" : "Add a picture"}
      </Button>
    </>
  );
}
