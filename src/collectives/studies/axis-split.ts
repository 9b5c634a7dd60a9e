import { elementsIn, single } from "../blocks.ts";
import { upTo, type Allocation } from "./design.ts";

/** The parts of another split that one part meets: how many indices it shares with each, and in which order they come. */
export type Overlap = Map<number, { count: number; readonly place: number }>;

/** The indices along one axis of a matrix, dealt to the ranks along one axis of the grid. */
export class AxisSplit {
  readonly extent: number;
  readonly parts: number;
  private readonly allocation: Allocation;

  constructor(extent: number, parts: number, allocation: Allocation) {
    this.extent = extent;
    this.parts = parts;
    this.allocation = allocation;
  }

  count(part: number): number {
    return elementsIn(single(part), this.extent, this.parts);
  }

  ownerOf(index: number): number {
    if (this.allocation === "cyclic") return index % this.parts;
    const least = Math.floor(this.extent / this.parts);
    const larger = this.extent % this.parts;
    return index < larger * (least + 1) ? Math.floor(index / (least + 1)) : Math.floor((index - larger) / least);
  }

  indices(part: number): number[] {
    const first = part * Math.floor(this.extent / this.parts) + Math.min(part, this.extent % this.parts);
    return upTo(this.count(part)).map((at) => (this.allocation === "cyclic" ? part + at * this.parts : first + at));
  }

  /** For each of its parts. */
  overlapWith(other: AxisSplit): Overlap[] {
    const overlaps = upTo(this.parts).map((): Overlap => new Map());
    for (let index = 0; index < this.extent; index++) {
      const [overlap, part] = [overlaps[this.ownerOf(index)], other.ownerOf(index)];
      const known = overlap.get(part);
      if (known) known.count++;
      else overlap.set(part, { count: 1, place: overlap.size });
    }
    return overlaps;
  }
}
