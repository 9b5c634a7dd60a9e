import { useMemo, useRef, type ReactNode } from "react";
import { describeTopology } from "../../machine/resolve-topology.ts";
import { useSize } from "../playback/canvas.ts";
import { useLook } from "../playback/look.ts";
import { PictureView, type ViewProps } from "../playback/PictureView.tsx";
import { NetworkPicture } from "./network-picture.ts";

export function Network(props: ViewProps): ReactNode {
  const { side, trace } = props;
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  const look = useLook(side);
  const picture = useMemo(() => size && new NetworkPicture(trace, size, look), [trace, size, look]);
  const label = `${side.title}: network, ${describeTopology(trace.topology)}`;
  return (
    <div ref={frame} className="stage-network">
      {picture && <PictureView {...props} picture={picture} label={label} />}
    </div>
  );
}
