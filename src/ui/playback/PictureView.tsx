import { useCallback, useRef, type MouseEvent as ReactMouseEvent, type ReactNode } from "react";
import type { Trace } from "../../simulator/trace.ts";
import { drawingOfCanvas } from "../download/drawing.ts";
import { ExportMenu } from "../download/ExportMenu.tsx";
import { TraceDownloads } from "../download/TraceDownloads.tsx";
import { usePainter } from "./canvas.ts";
import type { Picture, Target } from "./picture.ts";
import { usePlayback, type Playback } from "./playback-store.ts";
import type { Side } from "./side.ts";
import { linkTip, messageTip, rankTip, unusedNodeTip, type Tip } from "./tips.ts";
import { showTip } from "./tooltip.ts";

export interface ViewProps {
  readonly side: Side;
  readonly trace: Trace;
  readonly onSelect: (origin: number | undefined) => void;
}

interface PictureViewProps extends ViewProps {
  readonly picture: Picture;
  readonly label: string;
  /** Takes a click that hits no message, which otherwise clears the selection. */
  readonly onMiss?: (event: MouseEvent) => void;
}

/** Keeps a picture painted, and answers the pointer. */
export function PictureView({ picture, label, side, trace, onSelect, onMiss }: PictureViewProps): ReactNode {
  const back = useRef<HTMLCanvasElement>(null);
  const front = useRef<HTMLCanvasElement>(null);
  const tooltip = useRef<HTMLDivElement>(null);
  const pointer = useRef<MouseEvent>(undefined);

  const paint = useCallback(
    (playback: Playback) => {
      const unfinished = picture.paintBack(back.current!, playback);
      const target = pointer.current && picture.targetOf(pointer.current, front.current!);
      picture.paintFront(front.current!, playback, target);
      showTip(tooltip.current!, target && tipOf(target, side, trace), pointer.current);
      front.current!.style.cursor =
        target?.kind === "message" || (target?.kind === "link" && side.onPick) ? "pointer" : "";
      return unfinished;
    },
    [picture, side, trace],
  );
  const repaint = usePainter(paint);

  const point = (event?: ReactMouseEvent): void => {
    pointer.current = event?.buttons === 0 ? event.nativeEvent : undefined;
    repaint();
  };
  const click = ({ nativeEvent }: ReactMouseEvent): void => {
    const target = picture.targetOf(nativeEvent, front.current!);
    if (target?.kind !== "message") onMiss?.(nativeEvent);
    if (target && side.onPick) side.onPick(target);
    else if (target?.kind === "message") onSelect(trace.messages.origin[target.message]);
    else if (!onMiss) onSelect(undefined);
  };

  function draw(): SVGSVGElement {
    const playback = usePlayback.getState();
    const { clientWidth: width, clientHeight: height } = front.current!;
    picture.forget();
    const drawing = drawingOfCanvas({ width, height }, (context) => {
      while (picture.paintBack(context, playback));
      picture.paintFront(context, playback, undefined);
    });
    picture.forget();
    repaint();
    return drawing;
  }

  return (
    <>
      <canvas ref={back} aria-hidden />
      <canvas
        ref={front}
        role="img"
        aria-label={label}
        onPointerMove={point}
        onPointerLeave={() => point()}
        onClick={click}
      />
      <ExportMenu name={label} draw={draw} floating>
        {side.subject && <TraceDownloads subject={side.subject} title={side.title} />}
      </ExportMenu>
      <div ref={tooltip} role="tooltip" className="stage-tooltip" hidden />
    </>
  );
}

function tipOf(target: Target, side: Side, trace: Trace): Tip {
  if (target.kind === "message") return messageTip(side, trace, target.message);
  if (target.kind === "link") return linkTip(trace, target.link);
  return target.kind === "rank" ? rankTip(side, trace, target.rank, target.time) : unusedNodeTip(target.node);
}
