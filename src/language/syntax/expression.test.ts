import { expect, test } from "vitest";
import { Cursor } from "./cursor.ts";
import { expressionParser } from "./expression.ts";

const levels = [
  { operators: [".and."], form: "left" },
  { operators: [".not."], form: "prefix" },
  { operators: ["<"], form: "none" },
  { operators: ["+", "-"], form: "left" },
  { operators: ["-"], form: "prefix" },
  { operators: ["*"], form: "left" },
  { operators: ["**"], form: "right" },
];

function bracket(source) {
  const at = (column) => ({ file: "f", line: 1, column, endLine: 1, endColumn: column + 1 });
  const tokens = source
    .split(" ")
    .map((text, i) => ({ kind: /^\w/.test(text) ? "name" : "symbol", text, span: at(i + 1) }));
  const cursor = new Cursor(tokens, "the end of the line", at(1));
  const parse = expressionParser<string>(cursor, {
    levels,
    primary: () => (cursor.at("(") ? cursor.enclosed("(", ")", parse)[0] : cursor.expectName("an operand").text),
    prefix: (operator, operand) => `(${operator.text}${operand})`,
    infix: (operator, left, right) => `(${left}${operator.text}${right()})`,
  });
  const result = parse();
  cursor.expectEnd();
  return result;
}

test.each([
  ["a - b - c", "((a-b)-c)"],
  ["a ** b ** c", "(a**(b**c))"],
  ["- a ** b", "(-(a**b))"],
  ["- a * b + c", "((-(a*b))+c)"],
  ["a ** - b * c", "((a**(-b))*c)"],
  [".not. a < b .and. c", "((.not.(a<b)).and.c)"],
])("%s groups as %s", (source, grouped) => expect(bracket(source)).toBe(grouped));

test("operators that do not associate cannot be chained", () => {
  expect(() => bracket("a < b < c")).toThrow("f:1:4: error[syntax]");
});

test("a missing operand is reported just past the last token", () => {
  expect(() => bracket("a +")).toThrow("f:1:3: error[syntax]: expected an operand but found the end of the line");
});

test("deep nesting and long chains are refused before they overflow the stack", () => {
  expect(() => bracket("( ".repeat(1e5) + "a")).toThrow("error[limit]");
  expect(() => bracket("a + ".repeat(1e5) + "a")).toThrow("error[limit]");
  expect(() => bracket(`( ${"a + ".repeat(600)}a )${" + a".repeat(600)}`)).toThrow("error[limit]");
});
