import { expect } from "@playwright/test";
import { exampleText, test } from "./haloscope.ts";

/** On 16 ranks, each of the 15 cuts is crossed once a step. */
const shift = (steps: number | string, n = 64) => `integer, parameter :: n = ${n}
real(8) :: a(n), b(n)
!HPF$ DISTRIBUTE (BLOCK) :: a, b
a = 1
do k = 1, ${steps}
  b(2:n) = a(1:n - 1)
  a(2:n) = b(2:n) + 1
end do
print '(f8.1)', a(n)
end
`;

test("an edit changes both timelines and the output", async ({ app, page }) => {
  await app.paste(shift(3));
  await app.expectMessages(45, 45);
  await app.typeOnLine(5, "0");
  await app.expectMessages(450, 450);
  await app.verified();
  await app.openTab("Output");
  await expect(page.getByLabel("Standard output")).toHaveText("31.0");
});

test("an error is marked in place, and the last good picture stays up as stale", async ({ app, page }) => {
  await app.paste(shift(3));
  await app.expectMessages(45, 45);
  await app.typeOnLine(4, " + * 2");
  await expect(page.locator(".problems")).toContainText("program:4:9");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await expect(app.side("After")).toContainText("Stale");
  await expect(app.side("After").locator("canvas").first()).toBeVisible();
  await expect(app.button("Verified")).toBeHidden();
  for (const _ of " + * 2") await page.keyboard.press("Backspace");
  await app.verified();
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
});

test("C and fixed form can be pasted over a free-form example", async ({ app, page }) => {
  await app.openTab("Output");
  await app.paste(exampleText("product.c"));
  await expect(page.getByLabel("Standard output")).toHaveText(exampleText("product.out"));
  await app.paste(exampleText("fields.f").replaceAll("\n", "\r\n"));
  await expect(page.getByLabel("Standard output")).toContainText("0.1079627812500E+01");
});

test("an edit cancels a run that would take hours", async ({ app }) => {
  await app.paste(shift(2_000_000_000));
  await expect(app.side("After")).toContainText("Simulating");
  await app.paste(shift(2));
  await app.expectMessages(30, 30);
  await app.verified();
});

test("an endless loop can be stopped, and the next program runs", async ({ app, page }) => {
  await app.paste("real :: a(4)\na = 1\ndo while (a(1) > 0)\n  a(2) = sin(a(2))\nend do\nprint *, a\nend\n");
  await expect(app.button("Stop").or(page.locator(".problems"))).toBeVisible();
  if (await app.button("Stop").isVisible()) await app.button("Stop").click();
  await expect(app.button("Not checked")).toBeVisible();
  await app.paste(shift(1));
  await app.expectMessages(15, 15);
  await app.verified();
});

test("a program too big to compute gets its timelines and an offer to shrink it", async ({ app }) => {
  await app.paste(shift(2000, 100_000_000));
  await app.expectMessages(30_000, 30_000);
  await expect(app.field("n")).toHaveValue("100000000");
  await app.button("Shrink n to 64").click();
  await app.verified();
  await expect(app.field("n")).toHaveValue("64");
});

const MAIN = `#include <stdio.h>
#include <stdlib.h>
#include "size.h"
int main(int argc, char **argv) {
  int extra = 0;
  if (argc > 1) scanf("%d", &extra);
  printf("%d\\n", SIZE + extra + (argc > 1 ? atoi(argv[1]) : 0));
}
`;

test("a missing header is asked for by name, and files are tabs", async ({ app, page }) => {
  const output = page.getByLabel("Standard output");
  await app.openTab("Output");
  await app.drop({ "main.c": MAIN });
  await expect(app.button("Open size.h…")).toBeVisible();
  await app.button("Paste it into a new tab").click();
  await app.paste("#define SIZE 7\n");
  await expect(output).toHaveText("7");
  await app.drop({ "size.h": "\uFEFF#define SIZE 9\r\n" });
  await expect(output).toHaveText("9");
  await expect(app.source).toContainText("SIZE 9");
  await app.openTab("main.c");
  await expect(app.source).toContainText("scanf");

  await app.button("Inputs").click();
  await app.enter("Arguments", "'20' 'and more'");
  await app.field("Standard input").fill("300");
  await expect(output).toHaveText("329");
});
