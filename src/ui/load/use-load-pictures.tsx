import { useMemo, type ReactNode } from "react";
import { createTopology } from "../../machine/create-topology.ts";
import type { Load, Trace } from "../../simulator/trace.ts";
import { Segments } from "../controls/Segments.tsx";
import { Lattice } from "./Lattice.tsx";
import { useLoadView, useShowsLoad } from "./load-store.ts";
import { LoadCharts } from "./LoadCharts.tsx";
import "./load.css";

interface Pictures {
  /** Absent where the topology is no lattice of up to three dimensions. */
  readonly upper?: ReactNode;
  readonly lower?: ReactNode;
  /** Switches between these pictures and the usual ones. */
  readonly choice?: ReactNode;
}

/** What stands in for the network and the timeline of a run on the packet network. */
export function useLoadPictures(title: string, trace: Trace | undefined): Pictures {
  const shown = useShowsLoad(trace);
  const shape = shown ? trace?.topology : undefined;
  const topology = useMemo(() => shape && createTopology(shape), [shape]);
  const sides = useMemo(
    () => (shape && "sides" in shape && shape.sides.length <= 3 ? [...shape.sides, 1, 1].slice(0, 3) : undefined),
    [shape],
  );
  const load: Load | undefined = trace?.load;
  if (!trace || !load) return {};
  const choice = (
    <span className="load-options load-choice">
      <Segments
        label={`${title}: pictures`}
        options={["buffers", "messages"]}
        value={shown ? "buffers" : "messages"}
        onChange={(subject) => useLoadView.setState({ subject })}
      />
    </span>
  );
  if (!topology) return { choice };
  const common = { title, topology, load, time: trace.time };
  return { choice, upper: sides && <Lattice {...common} sides={sides} />, lower: <LoadCharts {...common} /> };
}
