import { expect, test } from "vitest";
import { runFile } from "../run.fixture.ts";

const INCLUDES = ["stdio", "stdlib", "string", "math", "ctype", "stdbool", "time"].map(
  (name) => `#include <${name}.h>\n`,
);

// Each expected output is that of gcc 12 with glibc.
test.each([
  [
    "integers wrap, promote and divide as on x86-64",
    String.raw`
    int main() {
      unsigned u = 4000000000u; int n = -7; unsigned char c = 250; long big = 1L << 62; short s = 32767;
      c += 10; s++;
      printf("%u %d %d %d %d %d\n", u + u, n / 2, n % 3, n < u, c, s);
      printf("%ld %lu %d %u %x\n", big + 12345, (unsigned long)big * 7, n >> 1, (unsigned)n >> 1, ~5 & 0xff);
      printf("%zu %zu %zu %d\n", sizeof 1L, sizeof 0x80000000, sizeof 2147483648, '\377');
    }`,
    "3705032704 -3 -1 0 4 -32768\n4611686018427400249 13835058055282163712 -4 2147483644 fa\n8 4 8 -1\n",
  ],
  [
    "float is rounded at each step and double is not",
    String.raw`
    int main() {
      float f = 0.1f, sum = 0; double d = 0;
      for (int i = 0; i < 1000; i++) sum += f, d += f * 0.1;
      printf("%.9f %.15f %.9f %d %g\n", sum, d, sqrtf(2), (int)-2.9, 7 / 2 * 1.0 + 0x1.8p1);
    }`,
    "99.999046326 10.000000149011424 1.414213538 -2 6\n",
  ],
  [
    "side effects happen once and only where they are reached",
    String.raw`
    int calls;
    int next(void) { return ++calls; }
    int main() {
      int a[4] = {0}, i = 0, x, y;
      a[i++] += 5; a[next()]++; a[2] = a[3] = i ? next() : next() + 100;
      x = 0 && next(); y = (1 || next()) + (i && next());
      printf("%d %d %d %d %d %d %d %d\n", a[0], a[1], a[2], a[3], i, x, y, calls);
      printf("%d %d\n", next(), next());
    }`,
    "5 1 2 2 1 0 2 3\n5 4\n",
  ],
  [
    "switch falls through, and break and continue find their own statement",
    String.raw`
    int main() {
      for (int i = 0; i < 6; i++) {
        switch (i) {
          case 0: printf("zero ");
          case 1: printf("small "); break;
          default: printf("other "); if (i == 5) break;
          case 3: continue;
        }
        printf("%d;", i);
      }
      int k = 0;
      do { if (++k == 2) continue; printf("k%d", k); } while (k < 3);
      do { if (k) break; printf("never"); } while (0);
    again:
      if (k--) goto again;
      printf(" %d\n", k);
    }`,
    "zero small 0;small 1;other other other 5;k1k3 -1\n",
  ],
  [
    "old-style functions are called before they are declared",
    String.raw`
    main() { float a[2][3]; double mean(); fill(6, a); printf("%g %d\n", mean(a, 6), twice(21)); }
    fill(n, v) float *v; { while (n--) *(v + n) = n; }
    double mean(v, n) float v[]; int n; { double s = 0; int i; for (i = 0; i < n; i++) s += v[i]; return s / n; }
    twice(x) { return 2 * x; }`,
    "2.5 42\n",
  ],
  [
    "initializers may leave out braces, lengths and elements",
    String.raw`
    enum { A, B = 5, C };
    struct point { int x, y; };
    int flat[][2] = {1, 2, 3, 4, 5};
    struct point points[] = {{1}, [2] = {.y = 7}, 8, 9};
    int main() {
      for (int k = 0; k < 2; k++) { int local[3] = {C}; local[2] += k + 1; printf("%d %d ", local[0], local[2]); }
      printf("%zu %d %d %zu %d %d\n", sizeof flat, flat[2][0], flat[2][1], sizeof points, points[2].y, points[3].y);
    }`,
    "6 1 6 2 24 5 0 32 7 9\n",
  ],
  [
    "structs are copied, passed, returned and kept in arrays",
    String.raw`
    typedef struct { double x, v[2]; char tag; } Body;
    typedef struct { int n; Body *bodies; } World;
    Body moved(Body b, double t) { b.x += t * b.v[1]; return b; }
    void step(World *w) { for (int i = 0; i < w->n; i++) w->bodies[i] = moved(w->bodies[i], 0.5); }
    int main() {
      World *w = malloc(sizeof *w);
      w->n = 3;
      w->bodies = calloc(w->n, sizeof(Body));
      for (int i = 0; i < w->n; i++) w->bodies[i] = (Body){i, {0, 2 * i}, 'a' + i};
      Body before = w->bodies[2], *last = w->bodies + 2;
      step(w);
      printf("%g %g %c %zu\n", before.x, last->x, last->tag, sizeof(Body));
    }`,
    "2 4 c 32\n",
  ],
  [
    "a variable-length array keeps the length it was declared with",
    String.raw`
    void scale(int n, int m, double a[n][m]) { for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) a[i][j] = i * 10 + j; }
    int main() {
      int n = 3;
      double a[n][n + 1], (*b)[n] = malloc(2 * sizeof *b);
      n = 100;
      scale(3, 4, a); scale(2, 3, b);
      printf("%zu %g %g %g\n", sizeof a, a[2][3], b[1][2], *(*(a + 1) + 2));
    }`,
    "96 23 12 12\n",
  ],
  [
    "row pointers, allocated singly or cut from one block",
    String.raw`
    double **rows(int n, int m) {
      double **a = (double **)malloc(n * sizeof(double *));
      for (int i = 0; i < n; i++) a[i] = (double *)malloc(m * sizeof(double));
      return a;
    }
    int main() {
      double **a = rows(3, 4), **b = malloc(3 * sizeof *b), *block = malloc(12 * sizeof *block);
      for (int i = 0; i < 3; i++) b[i] = block + 4 * i;
      for (int i = 0; i < 3; i++) for (int j = 0; j < 4; j++) { a[i][j] = i + j; b[i][j] = 2 * a[i][j]; }
      printf("%g %g\n", a[2][3], block[6]);
      for (int i = 0; i < 3; i++) free(a[i]);
    }`,
    "5 6\n",
  ],
  [
    "pointers walk, compare and swap",
    String.raw`
    void swap(double **a, double **b) { double *t = *a; *a = *b; *b = t; }
    int main() {
      double x[4] = {1, 2, 3, 4}, y[4], *u = x, *v = y, sum = 0;
      for (int t = 0; t < 3; t++) { for (int i = 0; i < 4; i++) v[i] = 2 * u[i]; swap(&u, &v); }
      for (double *p = y; p < y + 4; p++) sum += *p;
      printf("%g %g %td %d %g\n", u[3], sum, &x[3] - x, u == y, (x + 3)[-1]);
    }`,
    "32 80 3 1 12\n",
  ],
  [
    "memset and memcpy work on elements",
    String.raw`
    int main() {
      int a[2][3], b[2][3]; double d[4] = {1, 2, 3, 4};
      memset(a, -1, sizeof a); memset(a[1], 0, 2 * sizeof(int));
      memcpy(b, a, sizeof(a)); memmove(d + 1, d, 3 * sizeof *d);
      printf("%d %d %d %g %g\n", b[0][2], b[1][1], b[1][2], d[1], d[3]);
    }`,
    "-1 0 -1 1 3\n",
  ],
  [
    "functions are passed by pointer, and statics keep their values",
    String.raw`
    double square(double x) { return x * x; }
    double sum(double (*f)(double), int n) { static int calls = 10; double s = calls++; while (n) s += (*f)(n--); return s; }
    int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
    int main() { double first = sum(square, 3); printf("%g %g %d %g\n", first, sum(&square, 1), factorial(5), sum(sqrt, 1)); }`,
    "24 13 120 12\n",
  ],
  [
    "strings are built, searched and taken apart",
    String.raw`
    const char *names[] = {"jacobi", "gauss"};
    struct run { char label[16]; int size; };
    int length(const char *s) { int n = 0; while (*s++) n++; return n; }
    int main() {
      char text[40], list[] = "3,14;159", *end, *copy = malloc(8);
      struct run r = {"first", 2}, other = r;
      sprintf(text, "%s_%03d", names[1], 7); strcat(text, ".dat"); text[0] = toupper(text[0]);
      strcpy(copy, "héé"); other.label[0] = 'F';
      printf("%s %d %s [%6s] %s %s %d\n", text, length(text), strchr(text, '.'), copy, r.label, other.label, !strcmp(names[0], "jacobi"));
      for (char *word = strtok(list, ",;"); word; word = strtok(NULL, ",;")) printf("%d ", atoi(word));
      double value = strtod("2.5e3 m", &end);
      printf("%g%s %ld %s\n", value, end, strtol("0x1f", NULL, 0), value > 1 ? "yes" : "no");
    }`,
    "Gauss_007.dat 13 .dat [ héé] first First 1\n3 14 159 2500 m 31 yes\n",
  ],
  [
    "a file that was written can be read back",
    String.raw`
    int main() {
      FILE *f = fopen("data.txt", "w");
      char line[20]; int n; double x, sum = 0;
      fprintf(f, "# title\n"); for (int i = 1; i < 4; i++) fprintf(f, "%d, %f\n", i, i / 2.0);
      fclose(f);
      f = fopen("data.txt", "r");
      fgets(line, sizeof line, f);
      while (fscanf(f, "%d,%lf", &n, &x) == 2) sum += n * x;
      printf("%s%g %d %d\n", line, sum, !!feof(f), fopen("absent", "r") == NULL);
    }`,
    "# title\n7 1 1\n",
  ],
  [
    "the random numbers are glibc's",
    String.raw`
    int main() {
      unsigned seed = 7;
      printf("%d ", rand()); srand(4000000000u); rand(); printf("%d ", rand());
      printf("%.17g ", drand48()); srand48(-3); printf("%.17g ", drand48()); printf("%ld %d\n", lrand48(), rand_r(&seed));
    }`,
    "1804289383 1380198982 3.907985046680551e-14 0.55842111010952422 1366080035 1187592820\n",
  ],
  [
    "GNU's macros and OpenMP's pragmas are accepted",
    String.raw`
    #define SWAP(a, b) do { typeof(a) t = a; a = b; b = t; } while (0)
    #define LARGER(a, b) ({ __typeof__(a) x = (a), y = (b); x > y ? x : y; })
    static double a[2] __attribute__((aligned(64))) = {1.5, 2.5};
    int main() {
      bool flag = 0.5;
      SWAP(a[0], a[1]);
      if (flag)
    #pragma omp parallel for
        for (int i = 0; i < 2; i++) printf("%g %d %s\n", LARGER(a[i], 2), flag + true, __func__);
    }`,
    "2.5 2 main\n2 2 main\n",
  ],
  [
    "dates and special functions",
    String.raw`
    int main() {
      time_t when = 1000000000; char text[40];
      strftime(text, sizeof text, "%d %B %Y %I:%M:%S %p %j", gmtime(&when));
      printf("%s %s", text, asctime(gmtime(&when)));
      printf("%.13g %.13g %.13g %.13g %.13g %g %g\n", erf(0.5), erfc(3), erf(-1.2), tgamma(4.5), lgamma(30), tgamma(6), rint(2.5));
    }`,
    "09 September 2001 01:46:40 AM 252 Sun Sep  9 01:46:40 2001\n0.520499877813 2.209049699859e-05 -0.9103139782296 11.63172839657 71.25703896717 120 2\n",
  ],
  [
    "qsort sorts numbers, and fwrite writes strings",
    String.raw`
    int descending(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }
    int main() {
      int a[20]; FILE *f = fopen("a.bin", "wb");
      for (int i = 0; i < 20; i++) a[i] = i * 7 % 11;
      qsort(a, 20, sizeof a[0], descending);
      for (int i = 0; i < 20; i++) printf("%d ", a[i]);
      printf("%zu ", fwrite(a, sizeof(int), 20, f));
      fwrite("end\n", 1, 4, stdout);
    }`,
    "10 10 9 9 8 7 7 6 6 5 5 4 3 3 2 2 1 1 0 0 20 end\n",
  ],
  [
    "pointers are subtracted in units of what they point to",
    String.raw`
    int main() {
      double a[3][4], *p = a[0], *q = a[2];
      printf("%td %td %td\n", q - p, (char *)q - (char *)p, &a[2] - a);
    }`,
    "8 64 2\n",
  ],
])("%s", (_, source, output) => expect(runFile("main.c", INCLUDES.join("") + source).output).toBe(output));
