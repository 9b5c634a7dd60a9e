import { lessonOf } from "../lesson.ts";
import gaussText from "./gauss.f90?raw";
import { MESSAGE_PASSES, programs, sized, withCollectives } from "./pairs.ts";

const pipelined = { passes: [...MESSAGE_PASSES, "pipeline"] };

export const pipelineGrain = lessonOf("Pipeline grain", [
  {
    ...programs("wavefront.f90", { procs: 8 }, ["Whole columns", {}], ["Pipelined", pipelined]),
    caption:
      "Each point needs the one to its left, so each of {after.ranks} ranks waits for its neighbour. A pipeline passes on a strip of rows as soon as it is done.",
    prediction: { question: "Which sends fewer messages?", figure: "messages" },
    explanation:
      "Whole columns need {before.messages} messages, but the ranks then work one after another. With {after.messages} they work together, {ratio.time} faster.",
  },
  {
    ...programs(
      "wavefront.f90",
      { procs: 8, ...pipelined },
      ["One row a strip", { strip: 1 }],
      ["16 rows a strip", { strip: 16 }],
    ),
    caption: "The finer the strips, the sooner the last rank can start.",
    prediction: { question: "Which is faster?" },
    explanation:
      "Single rows fill the pipeline at once, but pay a start-up for each: {before.messages} messages, and {before.time} against {after.time}.",
  },
  {
    ...programs(
      "wavefront.f90",
      { procs: 8, ...pipelined },
      ["iPSC/860", {}],
      ["Dear start-ups", { parameters: { sendOverhead: 4e-4, receiveOverhead: 4e-4 } }],
    ),
    caption: "The compiler balances start-ups against the time to fill the pipeline. Give it dearer messages.",
    prediction: { question: "Where does it choose the larger strip?", figure: "strip", ask: "most" },
    explanation:
      "The strip grows from {before.strip} rows to {after.strip}. The best size goes with the square root of the start-up.",
  },
]);

const columns = { procs: 8, defines: [...sized(128).defines, { name: "steps", value: "2" }] };
/** The same arithmetic as the red-black example, in the natural order. */
const gauss = { name: "gauss.f90", text: gaussText };
const jacobi = { layouts: ["a(*,BLOCK)", "b(*,BLOCK)"] };

export const relaxations = lessonOf("Jacobi, Gauss-Seidel and red-black", [
  {
    ...programs("jacobi.f90", columns, ["Jacobi", jacobi], ["Gauss-Seidel", { files: [gauss] }]),
    caption:
      "Jacobi reads only old values. Gauss-Seidel uses each new value at once, and so needs fewer sweeps. Both run on {after.ranks} ranks, a whole column to a message.",
    prediction: { question: "What speedup does Gauss-Seidel get?", figure: "speedup", ask: "value", bounds: [2, 6] },
    explanation:
      "{after.speedup}, where Jacobi gets {before.speedup}. A rank must wait for its neighbour’s whole sweep, and only different sweeps overlap.",
  },
  {
    ...programs(gauss, columns, ["Whole columns", {}], ["Pipelined", pipelined]),
    caption: "A pipeline keeps the order of Gauss-Seidel’s updates, and so its result, bit for bit.",
    prediction: { question: "What speedup does the pipeline get?", figure: "speedup", ask: "value", bounds: [2, 6] },
    explanation:
      "{after.speedup}, up from {before.speedup}. Filling the pipeline and its extra messages cost the rest.",
  },
  {
    ...programs(
      "redblack.f90",
      { ...columns, procs: 16, ...sized(256) },
      ["Pipelined", { files: [gauss], ...pipelined }],
      ["Red-black", {}],
    ),
    caption:
      "On {after.ranks} ranks now. Colour the grid like a chessboard, and update one colour at a time. New values are still used, but a point reads only the other colour.",
    prediction: { question: "Which has the higher speedup?", figure: "speedup", ask: "most" },
    explanation:
      "Red-black gets {after.speedup} against {before.speedup}, with no pipeline to fill. It computes other values, so only the programmer may make this change.",
  },
]);

const layout = (formats: string) => ({ layouts: [`a(${formats})`] });

export const luLayouts = lessonOf("Layouts for LU", [
  {
    ...programs(
      "lu.f90",
      { procs: 4, machine: "paragon", ...sized(256), ...withCollectives },
      ["Block columns", layout("*,BLOCK")],
      ["Cyclic columns", layout("*,CYCLIC")],
    ),
    caption:
      "Elimination works on an ever smaller corner of the matrix. Give each rank one block of columns, or deal the columns out like cards.",
    prediction: { question: "Which is faster?" },
    explanation:
      "With blocks the first ranks soon run out of work, and the last does {before.imbalance} the mean. Dealing evens that to {after.imbalance}, and takes {after.time} instead of {before.time}.",
  },
  {
    ...programs(
      "lu.f90",
      { procs: 64, machine: "paragon", ...sized(128), ...withCollectives },
      ["Cyclic columns", layout("*,CYCLIC")],
      ["Cyclic both ways", layout("CYCLIC,CYCLIC")],
    ),
    caption:
      "On {after.ranks} ranks, every rank needs all of each pivot column. On a square grid of ranks it needs a piece of the column and a piece of the row.",
    prediction: { question: "By what factor do the bytes fall?", figure: "bytes", ask: "ratio", bounds: [2, 8, 32] },
    explanation:
      "{ratio.bytes}, from {before.bytes} to {after.bytes}. Two pieces, each 1/√P of a column, replace a whole one: a factor of about √P/2.",
  },
]);

const adiOn = (options: Parameters<typeof programs>[1]) =>
  programs(
    "adi.f90",
    { layouts: ["x(*,BLOCK)", "c(*,BLOCK)"], ...options },
    ["Pipeline", pipelined],
    ["Transpose", { passes: [...withCollectives.passes, "redistribute"] }],
  );

export const adi = lessonOf("ADI: pipeline or transpose", [
  {
    ...adiOn({ procs: 8, ...sized(256) }),
    caption:
      "One sweep runs down the columns, within a rank. The other runs across all the ranks. Pipeline it, or transpose the arrays so that it is local too.",
    prediction: { question: "Which is faster on an iPSC/860?" },
    explanation:
      "The pipeline sends only the columns at the cuts, {before.bytes}, and takes {before.time}. The transposes move {after.bytes} over slow links, and take {after.time}.",
  },
  {
    ...adiOn({ procs: 16, ...sized(128), parameters: { beta: 1e-8, copy: 1e-9 } }),
    caption: "Now give it {after.ranks} ranks, a smaller grid and much faster links, but keep its start-ups.",
    prediction: { question: "Which is faster now?" },
    explanation:
      "The transposes take {after.time}, and the pipeline {before.time}. Bytes are cheap, while a long pipeline spends its time filling and draining.",
  },
]);
