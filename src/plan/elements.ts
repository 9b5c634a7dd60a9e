import type { Layout } from "../ir/layout.ts";
import type { ArrayVariable } from "../ir/program.ts";
import type { Fetch, Spmd } from "../ir/spmd.ts";
import { BYTES } from "../ir/value.ts";
import type { Message, Part } from "./message.ts";
import { senderFor } from "./sections.ts";
import type { Teams } from "./teams.ts";

interface Draft extends Message {
  bytes: number;
  packed: boolean;
  references: readonly number[];
  readonly parts: (Part & { readonly part: number })[];
}

/** Builds the messages of a fetch whose references each need one element, from addresses that the run works out. */
export class ElementRequests {
  /** How many requests have come since the last `take`. */
  count = 0;
  private drafts: Draft[] = [];
  /** Only a fetch of several needs can have two elements for one pair of ranks. */
  private readonly byPair?: Map<number, Draft>;
  private readonly needs: readonly { part: number; references: number[]; array: ArrayVariable; layout: Layout }[];
  private readonly teams: Teams;

  constructor(fetch: Fetch, { layouts }: Spmd, teams: Teams) {
    this.teams = teams;
    this.needs = fetch.parts.flatMap((needs, part) =>
      needs.map(({ reference, element: { array } }) => ({
        part,
        references: [reference],
        array,
        layout: layouts.get(array)!,
      })),
    );
    if (this.needs.length > 1) this.byPair = new Map();
  }

  /** `owner` is the element's lowest owner. An address of NaN is outside the array, where no right program reads. */
  request(need: number, readers: number, owner: number, address: number): void {
    this.count++;
    if (Number.isNaN(address)) return;
    if (readers < this.teams.ranks) this.add(need, readers, owner, address);
    else for (const reader of this.teams.membersOf(readers)) this.add(need, reader, owner, address);
  }

  take(): Message[] {
    const { drafts } = this;
    this.drafts = [];
    this.count = 0;
    this.byPair?.clear();
    return drafts;
  }

  private add(need: number, target: number, owner: number, address: number): void {
    const { part, references, array, layout } = this.needs[need];
    const source = senderFor(target, owner, layout);
    if (source === target) return;
    const pair = source * this.teams.ranks + target;
    const known = this.byPair?.get(pair);
    const element = { part, array, elements: address };
    if (!known) {
      const draft = {
        source,
        target,
        bytes: BYTES[array.type],
        packed: false,
        references,
        parts: [element],
        origin: undefined,
        payload: undefined,
      };
      this.drafts.push(draft);
      this.byPair?.set(pair, draft);
      return;
    }
    known.references = [...known.references, ...references];
    if (known.parts.some((other) => other.part === part && other.elements === address)) return;
    known.parts.push(element);
    known.bytes += BYTES[array.type];
    known.packed = true;
  }
}
