import { expect, test } from "vitest";
import { format } from "./format.ts";
import { Memory } from "./memory.ts";

// The expected texts are glibc's.
test.each([
  ["%5d|%-5d|%05d|%+.3d|% d|%.0d", [42, 42, -42, 7, 7, 0], "   42|42   |-0042|+007| 7|"],
  ["%u %hhd %hu %#x %#o %#X", [-1, 200, -1, 255, 8, 0], "4294967295 -56 65535 0xff 010 0"],
  ["%.0f %.0f %.1f %.2f %#.0f", [0.5, 1.5, 0.25, 2.675, 3.0], "0 2 0.2 2.67 3."],
  ["%e %.0e %12.3E %e", [0.0, 25.0, -9.9996e-100, 5e-324], "0.000000e+00 2e+01   -1.000E-99 4.940656e-324"],
  [
    "%g %g %g %g %g %#g %.0g",
    [100000.0, 999999.5, 0.0001, 0.00001, 1.5, 1.5, 15.0],
    "100000 1e+06 0.0001 1e-05 1.5 1.50000 2e+01",
  ],
  ["%f %08.2f %f", [-0.0, -1.5, 1e22], "-0.000000 -0001.50 10000000000000000000000.000000"],
  ["%*d|%*d|%.*f|%.*f", [4, 1, -4, 1, 1, 2.25, -1, 2.25], "   1|1   |2.2|2.250000"],
  ["%c|%3s|%-4.2s|%%", [65, "a", "xyz"], "A|  a|xy  |%"],
  ["%lu %ld", [2n ** 64n - 1n, -(2n ** 63n)], "18446744073709551615 -9223372036854775808"],
  ["%06f %F %+g %s", [Infinity, -Infinity, NaN, 0], "   inf -INF +nan (null)"],
])("%s of %o is %s", (template, values, text) => expect(format(new Memory(), template, values)).toBe(text));

test("a format that wants more than it is given is refused", () => {
  expect(() => format(new Memory(), "%d %d", [1])).toThrow("more conversions than arguments");
  expect(() => format(new Memory(), "%999999999d", [1])).toThrow("error[limit]");
});
