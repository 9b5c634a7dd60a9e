import { rgb } from "d3";
import type { Trace } from "../../simulator/trace.ts";
import type { Look } from "../playback/look.ts";
import { chooseArrows, paintArrow, type Arrow } from "./arrows.ts";
import type { Plot } from "./geometry.ts";
import { bandsOf, Raster, type Band } from "./raster.ts";

/** Ranks times columns: up to this many cells are worked out in the first frame. */
const CELLS_AT_ONCE = 150_000;
const REFINING_MILLISECONDS = 4;

/**
 * The rows and arrows of one stretch of time. With very many ranks to a pixel row, the first frame shows one of each
 * row's ranks and the next few frames replace it by the mean of all, so a gesture costs pixels, not ranks.
 */
export class Panel {
  readonly arrows: readonly Arrow[];
  readonly thinned: boolean;
  private readonly raster: Raster;
  /** Raster pixels to a CSS pixel. */
  private readonly density: number;
  private readonly rough: Band[] = [];

  constructor(
    private readonly trace: Trace,
    readonly plot: Plot,
    look: Look,
  ) {
    const { x, y } = plot;
    const [[left, right], [top, bottom], [firstRank, lastRank]] = [x.range(), y.range(), y.domain()];
    this.density = lastRank - firstRank > (bottom - top) / 2 ? 1 : devicePixelRatio;
    const [columns, rows] = [right - left, bottom - top].map((length) => Math.ceil(length * this.density));
    const colours = look.palette.states.map((colour) => rgb(colour)).map(({ r, g, b }) => [r, g, b]);
    this.raster = new Raster(Math.max(columns, 1), rows, colours);
    for (const band of bandsOf([firstRank, lastRank], rows)) {
      const exact = band.ranks === 1 || (lastRank - firstRank) * columns <= CELLS_AT_ONCE;
      this.paintBand(exact ? band : { ...band, firstRank: band.firstRank + (band.top % band.ranks), ranks: 1 });
      if (!exact) this.rough.push(band);
    }
    ({ arrows: this.arrows, thinned: this.thinned } = chooseArrows(trace, plot, look));
  }

  get finished(): boolean {
    return this.rough.length === 0;
  }

  refine(): void {
    const deadline = performance.now() + REFINING_MILLISECONDS;
    while (!this.finished && performance.now() < deadline) this.paintBand(this.rough.pop()!);
  }

  paint(context: CanvasRenderingContext2D, scratch: HTMLCanvasElement): void {
    const { pixels, columns, rows } = this.raster;
    const [[left], [top]] = [this.plot.x.range(), this.plot.y.range()];
    if (scratch.width !== columns || scratch.height !== rows) Object.assign(scratch, { width: columns, height: rows });
    scratch.getContext("2d")!.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), columns), 0, 0);
    this.clipped(context, () => {
      context.imageSmoothingEnabled = false;
      context.drawImage(scratch, 0, 0, columns, rows, left, top, columns / this.density, rows / this.density);
      for (const arrow of this.arrows) paintArrow(context, arrow, this.arrows.length < 60 ? 1.25 : 0.8);
    });
  }

  clipped(context: CanvasRenderingContext2D, paint: () => void): void {
    const [[left, right], [top, bottom]] = [this.plot.x.range(), this.plot.y.range()];
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    paint();
    context.restore();
  }

  private paintBand(band: Band): void {
    const [[from, to], [left, right]] = [this.plot.x.domain(), this.plot.x.range()];
    this.raster.paint(this.trace, band, from, (to - from) / (right - left) / this.density);
  }
}
