import { Context } from "svgcanvas";
import type { Size } from "../network/layouts/layout.ts";

/** What style sheets set on the page's charts, which a file has to carry itself. */
const STYLES = `color display dominant-baseline fill fill-opacity font-family font-size font-style font-weight opacity
  paint-order shape-rendering stroke stroke-dasharray stroke-linecap stroke-linejoin stroke-opacity stroke-width
  text-anchor visibility`.split(/\s+/);

/** Runs the painter of a canvas again, into SVG. */
export function drawingOfCanvas(size: Size, paint: (context: CanvasRenderingContext2D) => void): SVGSVGElement {
  const context = new Context({ ...size });
  paint(context);
  return context.getSvg();
}

/** A copy of a picture on the page that needs none of the page's styles. */
export function drawingOfElement(element: SVGSVGElement): SVGSVGElement {
  const copy = element.cloneNode(true) as SVGSVGElement;
  const [originals, copies] = [element, copy].map((root) => [root, ...root.querySelectorAll<SVGElement>("*")]);
  copies.forEach((part, index) => {
    const style = getComputedStyle(originals[index]);
    for (const name of ["class", "style", "role", "tabindex"]) part.removeAttribute(name);
    for (const name of STYLES) part.setAttribute(name, style.getPropertyValue(name));
  });
  return copy;
}
