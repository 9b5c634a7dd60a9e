/** The optimizations that can be switched, each with the remark that it makes when it finds nothing to do. */
export const PASSES = [
  {
    name: "vectorize",
    summary: "Hoists element messages out of loops and sends whole sections",
    idle: "No loop reads an element of another rank.",
  },
  {
    name: "coalesce",
    summary: "Sends once what several references need of the same data",
    idle: "No two references fetch from one array at the same point.",
  },
  {
    name: "aggregate",
    summary: "Packs messages with the same sender and receiver into one",
    idle: "No point has two exchanges left to pack together.",
  },
  {
    name: "pipeline",
    summary: "Cuts a recurrence into strips, so that the ranks work at the same time",
    idle: "No recurrence crosses from rank to rank.",
  },
  {
    name: "collectives",
    summary: "Uses broadcast, allgather, all-to-all, reduction and scan algorithms",
    idle: "No exchange has the pattern of a collective.",
  },
  {
    name: "overlap",
    summary: "Sends early and computes the interior while messages travel",
    idle: "No message has other work to travel behind.",
  },
  {
    name: "redistribute",
    summary: "Transposes arrays around a phase that suits another layout",
    idle: "No phase would suit another layout better.",
  },
] as const;

export type PassName = (typeof PASSES)[number]["name"];
