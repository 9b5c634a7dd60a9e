import { format } from "d3";
import type { ReactNode } from "react";
import type { StudyConfiguration, StudyScenario } from "../../../scenario/collective-scenario.ts";
import type { LocalStudy } from "../../../scenario/collective-studies.ts";
import { formatCount } from "../../../scenario/quantities.ts";
import { configurationOf } from "../../../scenario/sides.ts";
import { formatShape, parseCount, parseNumber } from "../../../scenario/typed-values.ts";
import { Bar } from "../../chart/Bar.tsx";
import { Chart } from "../../chart/Chart.tsx";
import type { Plot } from "../../chart/plot.ts";
import { Stepper } from "../../controls/Stepper.tsx";
import { show } from "../../session/session-store.ts";
import { seriesColour } from "../../theme/palette.ts";
import { Awaiting } from "../Awaiting.tsx";
import { withStudy } from "../changes.ts";
import { Costs } from "../Costs.tsx";
import { Entry } from "../Entry.tsx";
import { RUNNERS, useQuery } from "../queries.ts";
import { Workspace } from "../Workspace.tsx";
import { StudyBar } from "./StudyBar.tsx";

const percent = format(".1~%");

function plotOf({ kernels, byRegisters }: LocalStudy, registers: number): Plot {
  const xs = byRegisters.map((point) => point.registers);
  return {
    title: "Each kernel’s share of peak against registers",
    x: { title: "registers", scale: "log", format: formatCount, ticks: xs },
    y: { title: "share of peak", scale: "linear", format: percent },
    xs,
    series: kernels.map(({ kernel }, index) => ({
      name: kernel,
      values: byRegisters.map(({ peakFractions }) => peakFractions[index]),
      colour: seriesColour(index),
    })),
    cursor: registers,
    marks: kernels.map(({ peakFraction }, index) => ({ x: registers, y: peakFraction, colour: seriesColour(index) })),
  };
}

function Kernels({ kernels }: Pick<LocalStudy, "kernels">): ReactNode {
  return (
    <div className="table-frame" tabIndex={0}>
      <table className="table kernels" aria-label="Kernels">
        <thead>
          <tr>
            <th scope="col">kernel</th>
            {["block", "multiply-adds", "loads + stores"].map((name) => (
              <th key={name} scope="col" className="number">
                {name}
              </th>
            ))}
            <th scope="col">share of peak</th>
          </tr>
        </thead>
        <tbody>
          {kernels.map(({ kernel, computes, block, multiplyAdds, loads, stores, peakFraction }, index) => (
            <tr key={kernel}>
              <th scope="row">
                {kernel}
                <div className="muted">{computes}</div>
              </th>
              <td className="number">{formatShape(block)}</td>
              <td className="number">{formatCount(multiplyAdds)}</td>
              <td className="number">{formatCount(loads + stores)}</td>
              <td>
                <Bar share={peakFraction} colour={seriesColour(index)}>
                  {percent(peakFraction)}
                </Bar>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Matrix operations on one processor with one path to memory. */
export function LocalView({ scenario }: { readonly scenario: StudyScenario }): ReactNode {
  const configuration = configurationOf(scenario, "after");
  const { job, shown } = useQuery(RUNNERS.survey, "runLocalStudy", configuration);
  const change = (options: Partial<StudyConfiguration>): void => show(withStudy(scenario, options));
  const costs = (shown?.result.kernels ?? []).map(({ kernel, model, cycles }, index) => ({
    name: kernel,
    colour: seriesColour(index),
    formula: model,
    figures: { cycles: formatCount(cycles) },
  }));
  return (
    <Workspace
      detailsHeight={330}
      survey={
        <section className="card" aria-label="Every kernel">
          <StudyBar scenario={scenario} />
          <Awaiting job={job}>{shown && <Kernels kernels={shown.result.kernels} />}</Awaiting>
        </section>
      }
      details={<Costs costs={costs} current={job.kind === "done"} />}
      stage={
        <section className="card" aria-label="Processor">
          <div className="toolbar">
            <Stepper
              name="registers"
              hint="The words that the processor can hold"
              value={configuration.registers}
              onEnter={(text) => change({ registers: parseCount(text) })}
            />
            <Entry
              name="cycles a word"
              hint="To load or store a word. A multiply-add takes one cycle"
              value={String(configuration.wordCycles)}
              onEnter={(text) => change({ wordCycles: parseNumber(text) })}
            />
            <Entry
              name="cycles a loop"
              hint="To start an inner loop"
              value={String(configuration.loopCycles)}
              onEnter={(text) => change({ loopCycles: parseNumber(text) })}
            />
          </div>
          <Awaiting job={job}>
            {shown && (
              <Chart
                plot={plotOf(shown.result, shown.input.registers)}
                hint="One path to memory: only what is reused from registers comes near peak. Click a number of registers."
                onPickX={(registers) => change({ registers })}
              />
            )}
          </Awaiting>
        </section>
      }
    />
  );
}
