import type { Program } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import type { Router } from "../../ir/routing.ts";
import type { Spmd } from "../../ir/spmd.ts";
import type { Analyses } from "../analysis/analyses.ts";
import { estimate, type Estimate } from "../cost/estimate.ts";
import { MessageCosts } from "../cost/message-costs.ts";
import { Plans } from "../cost/plans.ts";
import { createRouter, type AlgorithmChoices } from "../cost/router.ts";
import type { Target } from "../cost/target.ts";
import { mainGrid, type Placement } from "../partition/layouts.ts";
import { partition } from "../partition/partition.ts";
import type { PassName } from "../passes/names.ts";
import type { Context, Offer } from "../passes/pass.ts";
import { STEPS } from "../passes/registry.ts";

/** An offer, under the key of its decision, which is the same in every translation under one layout. */
export interface Site extends Offer {
  readonly pass: PassName;
  readonly key: string;
}

export interface Choices {
  readonly passes: readonly PassName[];
  /** The sites that are not left to their default, or "everywhere" to make every change that is offered. */
  readonly flipped: ReadonlySet<string> | "everywhere";
  readonly strip: number;
}

export interface Translation {
  readonly spmd: Spmd;
  readonly sites: readonly Site[];
  /** The trips of the longest loop that is cut into strips; 0 if none is. */
  readonly stripTrips: number;
}

/** What the translations of one program share, whatever its layout. */
export interface Workshop {
  readonly source: Program;
  readonly target: Target;
  readonly algorithms: AlgorithmChoices;
  readonly analysesOf: (program: Program) => Analyses;
  /** By grid. */
  readonly models: Map<string, { costs: MessageCosts; router: Router }>;
}

/** Each decision costs a translation, so after this many of a kind, the rest are made together. */
const MOST_SITES = 6;

/** The outcome of one step, and what it depended on. */
interface Outcome {
  readonly spmd: Spmd;
  readonly answers: readonly (readonly [Site, boolean])[];
  readonly strip?: { readonly size: number; readonly trips: number };
}

/** The translations of a program under one layout. A step is run again only if it would be answered differently. */
export class Translations {
  readonly placement: Placement;
  readonly baseline: Spmd;
  readonly plans: Plans;
  private readonly workshop: Workshop;
  private readonly router: Router;
  private readonly outcomes = STEPS.map(() => new Map<Spmd, Outcome[]>());
  private readonly places = new Map<string, string[]>();
  private readonly estimates = new Map<Spmd, Estimate>();

  constructor(workshop: Workshop, placement: Placement) {
    const { source, target, algorithms, analysesOf, models } = workshop;
    this.workshop = workshop;
    this.placement = placement;
    this.baseline = partition(source, analysesOf(source), placement);
    const grid = mainGrid(this.baseline);
    if (!models.has(grid.join())) {
      const costs = new MessageCosts(target, target.nodesFor(grid));
      models.set(grid.join(), { costs, router: createRouter(costs, algorithms) });
    }
    const { costs, router } = models.get(grid.join())!;
    this.plans = new Plans(costs);
    this.router = router;
  }

  /** With `remarks`, every step runs and adds its own. */
  translate(choices: Choices, remarks?: Remark[]): Translation {
    let [spmd, stripTrips] = [this.baseline, 0];
    const sites = new Map<string, Site>();
    STEPS.forEach(({ pass }, step) => {
      if (pass && !choices.passes.includes(pass)) return;
      const outcome = this.outcomeOf(step, spmd, choices, remarks);
      for (const [site] of outcome.answers) sites.set(site.key, site);
      [spmd, stripTrips] = [outcome.spmd, Math.max(stripTrips, outcome.strip?.trips ?? 0)];
    });
    return { spmd, sites: [...sites.values()], stripTrips };
  }

  estimate(choices: Choices, deadline?: number): Estimate {
    const { spmd } = this.translate(choices);
    const found = this.estimates.get(spmd) ?? estimate(spmd, this.plans.renew(), deadline);
    if (found.time < Infinity) this.estimates.set(spmd, found);
    return found;
  }

  private keyOf(pass: PassName, { leastGain, span: { file, line, column } }: Offer): string {
    const [kind, place] = [`${pass} ${leastGain}`, JSON.stringify([file, line, column])];
    const places = this.places.get(kind) ?? [];
    if (places.length < MOST_SITES && !places.includes(place)) this.places.set(kind, [...places, place]);
    return `${kind} ${this.places.get(kind)!.indexOf(place)}`;
  }

  private outcomeOf(step: number, spmd: Spmd, choices: Choices, remarks?: Remark[]): Outcome {
    const earlier = this.outcomes[step].get(spmd) ?? [];
    const same = earlier.find(
      ({ answers, strip }) =>
        answers.every(([site, taken]) => takes(site, choices) === taken) &&
        (strip?.size ?? choices.strip) === choices.strip,
    );
    if (same && !remarks) return same;
    const { pass = "vectorize", run } = STEPS[step];
    const answers: [Site, boolean][] = [];
    let strip: Outcome["strip"];
    const context: Context = {
      ...this.workshop.analysesOf(spmd.program),
      router: this.router,
      remark: remarks && ((remark) => remarks.push({ pass, ...remark })),
      takes: (offer) => {
        const site = { ...offer, pass, key: this.keyOf(pass, offer) };
        answers.push([site, takes(site, choices)]);
        return takes(site, choices);
      },
      strip: (trips) => {
        strip = { size: choices.strip, trips: Math.max(trips, strip?.trips ?? 0) };
        return choices.strip;
      },
      repartition: (program, added) => {
        const scans = spmd.combines.flatMap((combine) =>
          combine.kind === "scalar" && combine.scan ? [[combine.updates[0], combine.scan] as const] : [],
        );
        const commitments = {
          updates: new Set([...spmd.combines.flatMap(({ updates }) => updates), ...(added?.updates ?? [])]),
          scans: new Map([...scans, ...(added?.scans ?? [])]),
        };
        return {
          ...partition(program, this.workshop.analysesOf(program), this.placement, commitments),
          source: spmd.source,
        };
      },
    };
    this.plans.effort += spmd.fetches.length;
    const outcome = { spmd: run(spmd, context), answers, strip };
    this.outcomes[step].set(spmd, [...earlier, outcome]);
    return outcome;
  }
}

export const takes = ({ key, leastGain }: Site, { flipped }: Choices): boolean =>
  flipped === "everywhere" || flipped.has(key) === (leastGain !== undefined);
