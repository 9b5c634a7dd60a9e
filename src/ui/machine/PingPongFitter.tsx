import { Download } from "lucide-react";
import { Dialog } from "radix-ui";
import { useDeferredValue, useMemo, type ReactNode } from "react";
import { create } from "zustand";
import { messageOf } from "../../scenario/failure.ts";
import {
  describeReading,
  fitPingPong,
  formatMachine,
  machineFrom,
  UNMEASURED,
  USUAL_NAME,
  type PingPongFit,
} from "../../scenario/ping-pong.ts";
import { formatBytes, formatSeconds } from "../../scenario/quantities.ts";
import { Chart } from "../chart/Chart.tsx";
import type { Plot } from "../chart/plot.ts";
import { download, fileNameOf } from "../download/download.ts";
import { seriesColour } from "../theme/palette.ts";
import type { SettingProps } from "./setting-props.ts";
import "./ping-pong.css";

const SAMPLE = "# Size   Latency (us)\n1        1.62\n1024     2.31\n65536    9.87\n…";

/** Outlives the dialog, so that a click beside it loses nothing. */
const useDraft = create(() => ({ text: "", name: "" }));

function attempt(text: string): { fit?: PingPongFit; refusal?: string } {
  try {
    return text.trim() ? { fit: fitPingPong(text) } : {};
  } catch (error) {
    return { refusal: `${messageOf(error)}.` };
  }
}

function plotOf({ points, fitted, protocols: { shortLimit } }: PingPongFit): Plot {
  // A logarithmic axis has no place for the empty message.
  const shown = points.map((point, at) => ({ ...point, fitted: fitted[at] })).filter(({ bytes }) => bytes > 0);
  const stretches = [
    { from: shown[0].bytes, name: "short" },
    { from: shortLimit, name: "long" },
  ];
  return {
    title: "Ping-pong times and their fit",
    x: { title: "message size", scale: "log", format: formatBytes },
    y: { title: "one-way time", scale: "log", format: formatSeconds },
    xs: shown.map(({ bytes }) => bytes),
    series: [
      { name: "measured", colour: seriesColour(1), values: shown.map(({ seconds }) => seconds), scattered: true },
      { name: "fitted", colour: seriesColour(0), values: shown.map(({ fitted }) => fitted), dashed: true },
    ],
    ...(shortLimit > 0 && { bands: { title: "protocol", stretches } }),
  };
}

export default function PingPongFitter({ onChange }: Pick<SettingProps, "onChange">): ReactNode {
  const { text, name } = useDraft();
  const settled = useDeferredValue(text);
  const { fit, refusal } = useMemo(() => attempt(settled), [settled]);
  const plot = useMemo(() => fit && plotOf(fit), [fit]);
  const machine = fit && machineFrom(fit, name);
  return (
    <div className="ping-pong">
      <label>
        <span className="hint">
          Paste the output of osu_latency or IMB PingPong, or two columns: bytes and microseconds.
        </span>
        <textarea
          autoFocus
          aria-label="Ping-pong results"
          aria-invalid={refusal !== undefined}
          placeholder={SAMPLE}
          spellCheck={false}
          wrap="off"
          value={text}
          onChange={(event) => useDraft.setState({ text: event.target.value })}
        />
      </label>
      <div className="ping-pong-fit">
        {refusal && (
          <p className="empty" role="alert">
            {refusal}
          </p>
        )}
        {!refusal && !fit && <p className="empty">The fitted latency, bandwidth and protocol switch appear here.</p>}
        {fit && plot && (
          <>
            <dl>
              {Object.entries(fit.figures).map(([figure, value]) => (
                <div key={figure}>
                  <dt className="hint">{figure}</dt>
                  <dd>{value}</dd>
                </div>
              ))}
            </dl>
            <Chart plot={plot} hint={describeReading(fit)} />
          </>
        )}
      </div>
      <footer>
        <p className="hint">{UNMEASURED}</p>
        <span className="field">
          <input
            aria-label="Machine name"
            placeholder={USUAL_NAME}
            value={name}
            onChange={(event) => useDraft.setState({ name: event.target.value })}
          />
        </span>
        <button
          type="button"
          className="button"
          disabled={!machine}
          onClick={() => download(fileNameOf(String(machine!.name), "json"), new Blob([formatMachine(machine!)]))}
        >
          <Download />
          Save machine
        </button>
        <Dialog.Close
          className="button primary"
          disabled={!machine}
          onClick={() => onChange({ machine: machine!, parameters: {} })}
        >
          Use this machine
        </Dialog.Close>
      </footer>
    </div>
  );
}
