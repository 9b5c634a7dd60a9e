import typeface from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline";
import { select } from "d3";

/** Pixels of a PNG to a CSS pixel: enough to fill a slide. */
const MAGNIFICATION = 3;

/** Completes a drawing with a title, a ground and the page's typeface. */
export function svgFile(drawing: SVGSVGElement, title: string, ground: string): Blob {
  const svg = select(drawing);
  svg.attr("viewBox", `0 0 ${svg.attr("width")} ${svg.attr("height")}`);
  // The serializer declares the namespaces itself.
  for (const name of ["xmlns", "xmlns:xlink"]) drawing.removeAttribute(name);
  svg.insert("rect", ":first-child").attr("width", "100%").attr("height", "100%").attr("fill", ground);
  svg
    .insert("style", ":first-child")
    .text(`@font-face{font-family:"Inter Variable";font-weight:100 900;src:url(${typeface})}`);
  svg.insert("title", ":first-child").text(title);
  svg.selectAll("image").attr("style", "image-rendering:pixelated");
  return new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
}

export async function pngFile(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * MAGNIFICATION, image.height * MAGNIFICATION);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
