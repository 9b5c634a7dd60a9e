declare module "svgcanvas" {
  /** A 2-D context that writes SVG elements. */
  export const Context: new (size: {
    width: number;
    height: number;
  }) => CanvasRenderingContext2D & { getSvg(): SVGSVGElement };
}
