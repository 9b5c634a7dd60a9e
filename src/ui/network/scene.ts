import { createTopology } from "../../machine/create-topology.ts";
import type { Topology } from "../../machine/topology.ts";
import type { Trace } from "../../simulator/trace.ts";
import type { Cable, Layout, Size } from "./layouts/layout.ts";
import { layoutOf } from "./layouts/registry.ts";
import { Track } from "./track.ts";

/** Past this many nodes, only one vertex is drawn of those that fall in a square of GRAIN pixels. */
const MOST_NODES = 5000;
const GRAIN = 4;
/** Kept for later frames; a large network has millions. */
const MOST_TRACKS = 30_000;

/** A run's network placed in a frame: everything about the picture that doesn't change with time. */
export class Scene {
  readonly topology: Topology;
  readonly layout: Layout;
  /** -1 for a node that runs none. */
  readonly rankOfNode: Int32Array;
  readonly nodes: number[] = [];
  readonly switches: number[] = [];
  readonly nodeRadius: number;
  /** Of a message. */
  readonly dotRadius: number;
  private readonly tracks = new Map<number, Track>();

  constructor(
    trace: Trace,
    readonly frame: Size,
  ) {
    this.topology = createTopology(trace.topology);
    this.layout = layoutOf(trace.topology, frame);
    this.dotRadius = Math.min(4.2, 1.1 + this.layout.radius * 0.26);
    this.rankOfNode = new Int32Array(this.topology.nodes).fill(-1);
    trace.nodeOfRank.forEach((node, rank) => (this.rankOfNode[node] = rank));

    const thinned = this.topology.nodes > MOST_NODES;
    this.nodeRadius = thinned ? GRAIN * 0.42 : this.layout.radius;
    const columns = Math.ceil(frame.width / GRAIN);
    const taken = new Uint8Array(columns * Math.ceil(frame.height / GRAIN));
    this.layout.positions.forEach(([x, y], vertex) => {
      const square = Math.floor(y / GRAIN) * columns + Math.floor(x / GRAIN);
      if (thinned && taken[square]) return;
      taken[square] = 1;
      (vertex < this.topology.nodes ? this.nodes : this.switches).push(vertex);
    });
  }

  /** How far from a vertex's centre a message comes into view. */
  clearance(vertex: number): number {
    return vertex < this.topology.nodes ? this.layout.radius : 0;
  }

  /** From its lower-numbered end. */
  cable(link: number): Cable {
    const { shape, linkSource, linkTarget } = this.topology;
    const [from, to] = [linkSource[link], linkTarget[link]];
    // A torus's even links go up their axis, so they lead to a lower number only where they wrap around.
    const wraps = shape.kind === "torus" && from > to === (link % 2 === 0);
    return this.layout.cable(Math.min(from, to), Math.max(from, to), wraps);
  }

  track(link: number): Track {
    let track = this.tracks.get(link);
    if (!track) {
      const [source, target] = [this.topology.linkSource[link], this.topology.linkTarget[link]];
      const { points, weight } = this.cable(link);
      track = new Track({ points: source < target ? points : points.toReversed(), weight }, this.dotRadius * 0.6);
      if (this.tracks.size >= MOST_TRACKS) this.tracks.clear();
      this.tracks.set(link, track);
    }
    return track;
  }
}

const scenes = new WeakMap<Trace, Scene>();

/** A scene outlives changes of theme and selection, since a large one takes a while to lay out. */
export function sceneOf(trace: Trace, frame: Size): Scene {
  if (scenes.get(trace)?.frame !== frame) scenes.set(trace, new Scene(trace, frame));
  return scenes.get(trace)!;
}
