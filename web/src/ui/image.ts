/** Pictures stay in the tab: the browser decodes them, and they get addresses within the page. */

const MAX_MEGABYTES = 30;

/** A copy of the picture with at most `side` pixels a side. Throws a sentence for the user. */
export async function openPicture(file: File, side: number): Promise<OffscreenCanvas> {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`“${file.name}” is larger than ${MAX_MEGABYTES} MB. Choose a smaller picture.`);
  }
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`“${file.name}” can’t be read as a picture. Choose a JPEG, PNG or WebP file.`);
  });
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(image.width * scale),
    Math.ceil(image.height * scale),
  );
  const context = canvas.getContext("2d")!;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  return canvas;
}

export async function addressOf(canvas: OffscreenCanvas): Promise<string> {
  // Chromium encodes a PNG only while the page is idle, which can take seconds.
  return URL.createObjectURL(await canvas.convertToBlob({ type: "image/webp", quality: 0.92 }));
}
