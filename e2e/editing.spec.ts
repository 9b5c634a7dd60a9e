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

test("an edit changes both timelines and the output", async ({ screen, page }) => {
  await screen.paste(shift(3));
  await screen.expectMessages(45, 45);
  await screen.typeOnLine(5, "0");
  await screen.expectMessages(450, 450);
  await screen.verified();
  await screen.openTab("Output");
  await expect(page.getByLabel("Standard output")).toHaveText("31.0");
});

test("an error is marked in place, and the last good picture stays up as stale", async ({ screen, page }) => {
  await screen.paste(shift(3));
  await screen.expectMessages(45, 45);
  await screen.typeOnLine(4, " + * 2");
  await expect(page.locator(".problems")).toContainText("program:4:9");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await expect(screen.side("After")).toContainText("Stale");
  await expect(screen.side("After").locator("canvas").first()).toBeVisible();
  await expect(screen.button("Verified")).toBeHidden();
  for (const _ of " + * 2") await page.keyboard.press("Backspace");
  await screen.verified();
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
});

test("C and fixed form can be pasted over a free-form example", async ({ screen, page }) => {
  await screen.openTab("Output");
  await screen.paste(exampleText("product.c"));
  await expect(page.getByLabel("Standard output")).toHaveText(exampleText("product.out"));
  await screen.paste(exampleText("fields.f").replaceAll("\n", "\r\n"));
  await expect(page.getByLabel("Standard output")).toContainText("0.1079627812500E+01");
});

test("an edit cancels a run that would take hours", async ({ screen }) => {
  await screen.paste(shift(2_000_000_000));
  await expect(screen.side("After")).toContainText("Simulating");
  await screen.paste(shift(2));
  await screen.expectMessages(30, 30);
  await screen.verified();
});

test("an endless loop can be stopped, and the next program runs", async ({ screen, page }) => {
  await screen.paste("real :: a(4)\na = 1\ndo while (a(1) > 0)\n  a(2) = sin(a(2))\nend do\nprint *, a\nend\n");
  await expect(screen.button("Stop").or(page.locator(".problems"))).toBeVisible();
  if (await screen.button("Stop").isVisible()) await screen.button("Stop").click();
  await expect(screen.button("Not checked")).toBeVisible();
  await screen.paste(shift(1));
  await screen.expectMessages(15, 15);
  await screen.verified();
});

test("a program too big to compute gets its timelines and an offer to shrink it", async ({ screen }) => {
  await screen.paste(shift(2000, 100_000_000));
  await screen.expectMessages(30_000, 30_000);
  await expect(screen.field("n")).toHaveValue("100000000");
  await screen.button("Shrink to n = 256").click();
  await screen.verified();
  await expect(screen.field("n")).toHaveValue("256");
});

const MAIN = `#include <stdio.h>
#include <stdlib.h>
#include "size.h"
int main(int argc, char **argv) {
  int extra = 0;
  scanf("%d", &extra);
  printf("%d\\n", SIZE + extra + (argc > 1 ? atoi(argv[1]) : 0));
}
`;

test("a missing header is asked for by name, and files are tabs", async ({ screen, page }) => {
  const output = page.getByLabel("Standard output");
  await screen.openTab("Output");
  await screen.drop({ "main.c": MAIN });
  await expect(screen.button("Open size.h…")).toBeVisible();
  await screen.button("Paste it into a new tab").click();
  await screen.paste("#define SIZE 7\n");
  await expect(output).toHaveText("7");
  await screen.drop({ "size.h": "\uFEFF#define SIZE 9\r\n" });
  await expect(output).toHaveText("9");
  await screen.openTab("main.c");
  await expect(screen.source).toContainText("scanf");

  await screen.button("Inputs").click();
  await screen.enter("Arguments", "'20' 'and more'");
  await screen.field("Standard input").fill("300");
  await expect(output).toHaveText("329");
});
