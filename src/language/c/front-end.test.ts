import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../ir/diagnostic.ts";
import { allStatements } from "../../ir/statement.ts";
import { parseC } from "./front-end.ts";
import { runFile } from "../run.fixture.ts";

const run = (text, options = {}) => runFile("main.c", text, options);

const callsIn = ({ program }) =>
  allStatements(program.body).flatMap((each) => (each.kind === "call" ? [each.routine] : []));
const formatsOf = ({ mapping }) => mapping.template.map(({ format }) => format.kind);

describe("several files", () => {
  const companions = {
    "grid.h":
      "typedef struct { int n; char *name; } Grid;\nextern int calls;\nvoid *make(int bytes);\nvoid show(Grid *);",
    "lib/grid.c": `#include <stdlib.h>
      #include "grid.h"
      int calls = 10;
      static int own(void) { return calls++; }
      void *make(int bytes) { void *p = NULL; if (posix_memalign(&p, 64, bytes) || !p) exit(1); return p; }
      void show(Grid *g) { printf("%s %d %d ", g->name, g->n, own()); }`,
  };

  test("share external names and keep static ones apart", () => {
    const main = `#include "grid.h"
      static int own(void) { return -1; }
      int main() {
        Grid g = {3, "coarse"};
        double (*a)[2][3] = make(48);
        (*a)[1][2] = 1.5;
        show(&g);
        printf("%d %d %g", own(), calls, (*a)[1][2]);
      }`;
    expect(run(main, { companions }).output).toBe("coarse 3 10 -1 11 1.5");
  });

  test("a source that another includes is compiled once", () => {
    const main = '#include "f.c"\nint main() { printf("%d", f()); }';
    expect(run(main, { companions: { "f.c": "int f() { return 4; }" } }).output).toBe("4");
  });

  test("two definitions of one function are refused with both places", () => {
    expect(() => run("int main() {}", { companions: { "other.c": "\nint main() {}" } })).toThrow(
      "other.c:2:5: error[type]: main is already defined at main.c:1",
    );
  });
});

describe("the inputs", () => {
  test("an argument can set a size after the date has been printed", () => {
    const source = `#include <time.h>
      int size(int argc, char **argv) { return argc > 1 ? atoi(*++argv) : 2; }
      int main(int argc, char *argv[]) {
        time_t now = time(NULL);
        printf("%s", ctime(&now));
        double a[size(argc, argv)];
        printf("%zu", sizeof a);
      }`;
    expect(run(source, { arguments: ["5"] }).output).toBe("Sat Jan  1 00:00:01 2000\n40");
  });

  test("getopt reads joined, separate and bundled options", () => {
    const source = `#include <unistd.h>
      int main(int argc, char **argv) {
        for (int c; (c = getopt(argc, argv, "n:m:v")) != -1; ) printf("%c=%s ", c, optarg ? optarg : "");
        printf("%s", argv[optind]);
      }`;
    expect(run(source, { arguments: ["-n8", "-vm", "9", "-x", "rest"] }).output).toBe("n=8 v= m=9 ?= rest");
  });

  const asking = `int main() {
    char word[8]; int n = 0;
    while (n < 3) { scanf("%s", word); n = atoi(word); }
    double a[n];
    a[n - 1] = n;
    printf("%g", a[n - 1]);
  }`;

  test("a program may ask again until it gets a size", () => {
    expect(run(asking, { standardInput: "1\r\n7\r\n" }).output).toBe("7");
  });

  test.each([
    asking,
    "int main() { while (getchar() != 'q'); }",
    'int main() { int n; while (scanf("%d", &n) != 1); }',
  ])("input that runs out is refused, not waited for", (source) =>
    expect(() => run(source, { standardInput: "\n" })).toThrow("reads past the end of standard input"),
  );

  test("timers never give an interval of zero", () => {
    const source = `#include <sys/time.h>
      int main() {
        struct timeval a, b;
        double start = omp_get_wtime();
        gettimeofday(&a, NULL); gettimeofday(&b, NULL);
        printf("%d %d", b.tv_usec > a.tv_usec, omp_get_wtime() > start);
      }`;
    expect(run(source).output).toBe("1 1");
  });

  test("an override sets a macro or a name that is left to the compiler's -D", () => {
    const { output, sizes } = run('#define N 4\nint main() { int a[N][M]; printf("%zu", sizeof a); }', {
      defines: { N: "5", M: "3" },
    });
    expect(output).toBe("60");
    expect(sizes).toMatchObject([
      { name: "N", value: 5 },
      { name: "M", value: 3 },
    ]);
  });
});

describe("what the compiler is told", () => {
  test("an element stands where its reference does, or at the macro that made it", () => {
    const { elements } = run("#define B(i) b[i]\ndouble a[4][4], b[4];\nint main() {\n  a[1][2] = B(3) + *(b + 1);\n}");
    expect(elements.map(({ span }) => [span.line, span.column, span.endColumn])).toEqual([
      [4, 3, 10],
      [4, 13, 17],
      [4, 20, 28],
    ]);
  });

  test("characters are an array of numbers unless they are used as a string", () => {
    const { arrays } = run(`void set(char *cells, char *name) { cells[1] = name[0]; }
      int main() { char cells[4], name[] = "x"; set(cells, name); puts(name); }`);
    expect(Object.keys(arrays)).toEqual(["cells"]);
  });

  test("only the first rank has to write a file, unless the program also reads one", () => {
    const writing = 'FILE *f = fopen("a", "w+"); fprintf(f, "1");';
    const printer = (body) =>
      callsIn(run(`#include <stdio.h>\nint main() { ${body} }`)).find(({ name }) => name === "c.fprintf");
    expect(printer(writing).output).toBe(true);
    expect(printer(`${writing} rewind(f); putchar(fgetc(f));`).output).toBeFalsy();
  });

  test("#pragma scop marks the measured region", () => {
    const { program } = run('double a[2];\nint main() {\n#pragma scop\n  a[0] = 1;\n_Pragma("endscop")\n}');
    expect(program.body.map((statement) => statement.on ?? statement.kind)).toEqual([true, "assign", false]);
  });

  test("#pragma hpf lays out declared arrays, flat ones and those of row pointers", () => {
    const { arrays, program } = run(`#pragma hpf processors p(4)
      #pragma hpf distribute fixed(block, *) onto p
      double fixed[8][8];
      int main() {
        double *flat, **rows = malloc(8 * sizeof *rows);
        #pragma hpf distribute rows(*, cyclic)
        #pragma hpf align flat[i][j] with rows[j][i]
        flat = malloc(64 * sizeof *flat);
        for (int i = 0; i < 8; i++) rows[i] = malloc(8 * sizeof **rows);
        for (int i = 0; i < 8; i++) for (int j = 0; j < 8; j++) fixed[i][j] = flat[i * 8 + j] + rows[i][j];
      }`);
    expect(program.processors).toEqual([4]);
    expect([arrays.fixed, arrays.rows, arrays.flat].map(formatsOf)).toEqual([
      ["block", "collapsed"],
      ["collapsed", "cyclic"],
      ["cyclic", "collapsed"],
    ]);
  });
});

describe("bad input", () => {
  test("every fault of syntax is reported, each where it is", () => {
    const source = "int main() {\n  int a = 1\n  int b = (2 + ;\n  for (a = 0, a < 3; a++) { b++; }\n  real x;\n";
    expect(() => run(source)).toThrow(
      [
        "main.c:2:12: error[syntax]: expected ';' after '1'",
        "main.c:3:16: error[syntax]: expected an expression but found ';'",
        "main.c:4:25: error[syntax]: expected ';' but found ')'",
        "main.c:5:3: error[undeclared]: real is not a type; declare it with typedef or include its header",
        "main.c:1:12: error[syntax]: this '{' is never closed",
      ].join("\n"),
    );
  });

  test.each([
    ["n = 1;", "2:1: error[undeclared]: n is not declared"],
    ["double a[3]; a[1.5] = 0;", "2:14: error[type]: a subscript needs an integer"],
    ["sqrt(1, 2);", "error[type]: sqrt takes 1 argument(s) but is given 2"],
    ['int n; scanf("%d", n);', "2:20: error[type]: scanf needs an address"],
    ['printf("%d", 1.5);', "2:14: error[unsupported]: %d does not suit a double"],
    ['double x; scanf("%f", &x);', "%f does not suit a pointer to double"],
    ["puts(“hi”);", "2:6: error[syntax]: stray '“'"],
    ["goto end;", "there is no label end in main"],
    ["struct s { struct s inner; } x;", "inner can only be a pointer to it"],
    ["union { int i; float f; } u; u.i = 1;", "error[unsupported]: unions are not supported; use a struct"],
    ["struct node { struct node *next; } n; n.next = 0;", "error[unsupported]: linked structures"],
    ["double *a = malloc(8); a = realloc(a, 16);", "2:28: error[unsupported]: realloc is not supported; allocate"],
    ["solve();", "the function solve is neither defined nor supported"],
    ['char s[4]; strcpy(s, "four");', "2:12: error[out-of-bounds]: index 4 is outside a string of 4 characters"],
    ["#include <mpi.h>", "2:10: error[unsupported]: <mpi.h> is for programs that are already parallel"],
    ["#include <assert.h>\nassert(1 > 2);", "3:1: error[runtime]: the assertion 1 > 2 does not hold"],
    ["{".repeat(10_000), "error[limit]"],
  ])("%.60s is refused", (body, message) => expect(() => run(`int main() {\n${body}\n}`)).toThrow(message));

  test("what is unsupported does no harm where it is never reached", () => {
    const source =
      'void unused() { mystery(EAGAIN); }\nint main(int argc, char **argv) { if (argc > 1) system("ls"); puts("ok"); }';
    expect(run(source).output).toBe("ok\n");
  });

  test("a damaged program is read or refused with a place, and nothing else", () => {
    const words = `typedef struct { int n; char s[4]; double *v; } T;
      T f(T t, char **w) { return *w[0] ? t : (T){ .n = sizeof t, "ab" }; }
      int main(int c, char **w) { T t[2] = {{1}}; t->v = malloc(8); switch (c++) { case 1: t[1] = f(*t, w); }
        for (;;) printf("%s %f", t->s, t[1].v[c]); }`.match(/"[^"]*"|\w+|->|\+\+|\S/g);
    const edit = fc.tuple(fc.nat(words.length - 1), fc.constantFrom("", "*", "&", ...words));
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
      const text = edits.reduce((damaged, [at, word]) => damaged.with(at, word), words).join(" ");
      try {
        parseC([{ name: "main.c", text }], new Map());
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        expect(error.diagnostics.every(({ span }) => span?.line === 1)).toBe(true);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
