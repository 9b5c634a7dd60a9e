import fc from "fast-check";

/** Draws from fast-check's stream, so that a failing program shrinks towards the first choice everywhere. */
class Author {
  private readonly draw: fc.GeneratorValue;
  readonly n: number;
  /** Keeps to blocks, shifts and whole loops, which is where pipelines and overlap apply. */
  private readonly regular: boolean;

  constructor(draw: fc.GeneratorValue) {
    this.draw = draw;
    this.n = this.between(6, 13);
    this.regular = this.pick(true, false);
  }

  between(min: number, max: number): number {
    return this.draw(fc.noBias, fc.integer({ min, max }));
  }

  pick<T>(...choices: T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }

  /** Loops run from 2 to n - 1 and arrays from 0 to n + 1, so every one of these is in bounds. */
  subscript(index: string, others: readonly string[]): string {
    if (this.regular || this.between(0, 9) < 7)
      return index + this.pick("", "", " - 1", " + 1", " - 1", " + 2", " - 2");
    const other = this.pick(index, ...others);
    const odd = [`n + 1 - ${index}`, "1", "n", `mod(${index} + 2, n) + 1`, `next(${index})`, `${index} / 2`, "m"];
    return this.pick(other, ...odd, `(${index} + ${other}) / 2`, `max(${index} - 3, 1)`, `mod(t, 2) + 1`);
  }

  element(indices: readonly string[], plain = false): string {
    const [i, j] = indices.length > 1 ? indices : [indices[0], this.pick("2", indices[0], "t")];
    const at = (index: string): string => (plain || !/[ijk]/.test(index) ? index : this.subscript(index, indices));
    const [first, second] = this.regular || this.between(0, 7) < 7 ? [i, j] : [j, i];
    if (this.between(0, this.regular ? 15 : 5) === 5) return `${this.pick("x", "y")}(${at(this.pick(...indices))})`;
    return `${this.pick("a", "b", "c")}(${at(first)}, ${at(second)})`;
  }

  value(indices: readonly string[]): string {
    const terms = Array.from({ length: this.between(1, 3) }, () =>
      this.between(0, 11) < 11 ? this.element(indices) : this.pick("s", "u", ...indices),
    );
    return `0.3d0 * (${terms.join(this.pick(" + ", " - "))})`;
  }

  statement(indices: readonly string[]): string[] {
    const target = (): string => this.element(indices, this.between(0, 4) < 4);
    const assignment = (): string => `${target()} = ${this.value(indices)}`;
    const [index, last] = [indices[0], indices[indices.length - 1]];
    const test = (): string =>
      this.pick(
        `${index} > 3`,
        `mod(${index} + ${last}, 2) == 0`,
        `${this.element(indices)} > 1`,
        `${index} /= ${last}`,
        "u < 1",
      );
    const accumulation = (place: string): string[] => [`${place} = ${place} + ${this.value(indices)}`];
    const search = (candidate: string): string[] => [
      `if (${candidate} > s) then`,
      `s = ${candidate}`,
      `m = ${index}`,
      "end if",
    ];
    return this.pick<() => string[]>(
      () => [assignment()],
      () => [assignment()],
      () => [assignment()],
      () => [assignment()],
      () => [`u = ${this.value(indices)}`, `${target()} = u + ${this.value(indices)}`],
      () => accumulation("s"),
      () => accumulation(target()),
      () => accumulation(`y(${last})`),
      () => [`s = max(s, ${this.value(indices)})`],
      () => search(this.element(indices)),
      () => [`u = 0.5d0 * u + ${this.value(indices)}`, `${target()} = u`],
      () => [`if (${test()}) ${assignment()}`],
      () => [`if (${test()}) then`, ...this.statement(indices), "else", assignment(), "end if"],
      () => [`if (${test()}) ${this.pick("cycle", "cycle", "exit")}`, assignment()],
    )();
  }

  loop(index: string, outer: readonly string[], body: readonly string[]): string[] {
    const triangles = outer.flatMap((other) => [`${other}, n - 1`, `2, ${other} - 1`]);
    if (this.regular && this.between(0, 7) < 7)
      return [`do ${index} = ${this.pick("2, n - 1", "2, n - 1", "n - 1, 2, -1")}`, ...body, "end do"];
    const bounds =
      this.between(0, 2) < 2
        ? "2, n - 1"
        : this.pick("n - 1, 2, -1", "2, n - 1, 2", "n - 1, 2, -3", "3, 4", ...triangles);
    return [`do ${index} = ${bounds}`, ...body, "end do"];
  }

  nest(): string[] {
    const some = (indices: string[]): string[] =>
      Array.from({ length: this.pick(1, 1, 2) }, () => this.statement(indices)).flat();
    const [outer, inner] = this.pick(["j", "i"], ["i", "j"]);
    const sweep = (): string[] => this.loop(inner, [outer], some(["i", "j"]));
    const relax = (array: string): string => {
      const neighbours = Array.from(
        { length: this.between(1, 4) },
        () => `${array}(i + ${this.pick("0", "(-1)", "1")}, j + ${this.pick("(-1)", "0", "1")})`,
      );
      return `${array}(i, j) = 0.2d0 * (${neighbours.join(" + ")}) + ${this.element(["i", "j"], true)}`;
    };
    const recurrence = (): string[] => this.loop(inner, [outer], [relax(this.pick("a", "b"))]);
    const carried = (): string[] => [
      `r = ${this.pick("0", `x(${outer})`)}`,
      ...this.loop(inner, [outer], [`r = 0.5d0 * r + ${this.element(["i", "j"])}`, `c(i, j) = r`]),
    ];
    const scaled = (): string[] => [`r = x(${outer}) / 9`, ...this.loop(inner, [outer], [`${relax("b")} * r`])];
    const residual = (): string[] => this.loop(inner, [outer], [relax("a"), "s = s + a(i, j)"]);
    const stencil = (): string[] =>
      this.loop(inner, [outer], [`c(i, j) = ${this.value(["i", "j"]).replaceAll("c(", "a(")}`]);
    if (this.regular && this.pick(true, true, false)) {
      return this.loop(
        outer,
        [],
        this.pick(
          recurrence,
          recurrence,
          () => [...recurrence(), ...recurrence()],
          carried,
          scaled,
          residual,
          stencil,
          stencil,
        )(),
      );
    }
    return this.pick<() => string[]>(
      () => this.loop(outer, [], sweep()),
      () => this.loop(outer, [], sweep()),
      () => this.loop(outer, [], recurrence()),
      () => this.loop(outer, [], [...recurrence(), ...recurrence()]),
      () => this.loop("i", [], some(["i"])),
      () => this.loop(outer, [], [...some([outer]), ...sweep()]),
      () => this.loop(outer, [], [`u = ${this.pick("0", this.value([outer]))}`, ...sweep(), ...some([outer])]),
      () => this.loop(outer, [], [...sweep(), ...sweep()]),
      () =>
        this.loop(
          outer,
          [],
          this.loop(
            inner,
            [outer],
            this.loop(
              "k",
              [inner],
              [`c(i, j) = c(i, j) + 0.1d0 * ${this.element(["i", "k"], true)} * ${this.element(["k", "j"], true)}`],
            ),
          ),
        ),
      () =>
        this.loop(
          "j",
          [],
          [
            "do i = 0, n + 1",
            `w(i) = ${this.pick("a", "b")}(i, j)`,
            "end do",
            ...this.loop("i", [], [`c(i, j) = w(${this.subscript("i", [])})`]),
          ],
        ),
      () => ["do i = 2, n - 1", `s = s + ${this.element(["i"], true)}`, "y(i) = s", "end do"],
      () => [`${this.pick("u", "s")} = ${this.pick("0", "a(2, n)", "x(m)")}`],
    )();
  }

  directives(): string[] {
    const format = (): string =>
      this.regular ? "BLOCK" : this.pick("BLOCK", "CYCLIC", `CYCLIC(${this.between(2, 3)})`);
    const formats = (): string => this.pick(`(*, ${format()})`, `(${format()}, *)`, `(${format()}, ${format()})`);
    const aligned = [
      "b(i, j) WITH a(j, i)",
      "c(i, j) WITH a(i, j)",
      `x(i) WITH a(${this.pick("i, *", "*, i", "i, 3", "n + 1 - i, 2")})`,
    ];
    const alike = (): string[] => [`DISTRIBUTE ${formats()} :: a, b, c`];
    if (this.between(0, 19) === 19) return this.pick(() => [], alike)().map((text) => `!HPF$ ${text}`);
    const arrays = this.regular
      ? alike()
      : this.pick<() => string[]>(
          alike,
          () => ["a", "b", "c"].map((array) => `DISTRIBUTE ${array}${formats()}`),
          () => [`DISTRIBUTE a${formats()}`, ...aligned.map((text) => `ALIGN ${text}`)],
          () => [
            "TEMPLATE g(0:2 * n + 4, -1:n + 1)",
            `DISTRIBUTE g${formats()}`,
            "ALIGN (i, j) WITH g(2 * i + 1, j) :: a, b",
            "ALIGN c(i, j) WITH g(i + 2, j - 1)",
          ],
        )();
    const vectors = ["y", "next", ...(arrays.some((text) => text.includes("x(i)")) ? [] : ["x"])];
    return [...arrays, ...vectors.map((vector) => `DISTRIBUTE ${vector}(${this.pick(format(), format(), "*")})`)].map(
      (text) => `!HPF$ ${text}`,
    );
  }

  program(): string {
    return [
      `integer, parameter :: n = ${this.n}`,
      "real(8), dimension(0:n + 1, 0:n + 1) :: a, b, c",
      "real(8) :: x(0:n + 1), y(0:n + 1), w(0:n + 1), r, s, u",
      "integer :: next(0:n + 1), i, j, k, m, t",
      ...this.directives(),
      "do j = 0, n + 1",
      "x(j) = j / 3d0; y(j) = 1; next(j) = mod(5 * j, n) + 1",
      "do i = 0, n + 1",
      "a(i, j) = mod(7 * i + 3 * j, 11) / 7d0; b(i, j) = i - j; c(i, j) = 1d0 / (1 + i + j)",
      "end do",
      "end do",
      "s = 0; u = 1; m = 2",
      `do t = 1, ${this.between(1, 3)}`,
      ...Array.from({ length: this.between(1, 3) }, () => this.nest()).flat(),
      "end do",
      `print '(5es14.5)', sum(a), sum(b), sum(c), sum(x + y)${this.pick("", ", s", ", s + u + m")}`,
      "end",
    ].join("\n");
  }
}

/** Fortran programs of a few loop nests, with directives of every kind. None goes out of bounds. */
export const randomProgram: fc.Arbitrary<string> = fc.gen().map((draw) => new Author(draw).program());
