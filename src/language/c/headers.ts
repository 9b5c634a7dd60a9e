/**
 * The standard headers of 64-bit Linux. They declare types and constants, and define the functions that fill in a
 * struct or a pointer. The other functions are known by name, whether or not their header is included.
 */

const defines = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => `#define ${name} ${value}\n`)
    .join("");

const STDDEF = `
#define NULL ((void *)0)
typedef unsigned long size_t;
typedef long ssize_t, ptrdiff_t;`;

const TYPES = `
#include <stddef.h>
typedef long time_t, clock_t, off_t, suseconds_t, int64_t;
typedef int pid_t, clockid_t, int32_t;
typedef unsigned uint;
typedef unsigned long ulong;`;

const STDINT = `
typedef long intptr_t, intmax_t;
typedef unsigned long uintptr_t, uintmax_t;
#define SIZE_MAX UINT64_MAX
${Object.entries({ 8: "char", 16: "short", 32: "int", 64: "long" })
  .map(([bits, type]) => {
    const [half, long, fast] = [2n ** (BigInt(bits) - 1n), bits === "64" ? "l" : "", bits === "8" ? type : "long"];
    const unsigned = Number(bits) >= 32 ? "u" : "";
    return `
typedef ${type} int${bits}_t, int_least${bits}_t;
typedef unsigned ${type} uint${bits}_t, uint_least${bits}_t;
typedef ${fast} int_fast${bits}_t;
typedef unsigned ${fast} uint_fast${bits}_t;
#define INT${bits}_MAX ${half - 1n}
#define INT${bits}_MIN (-${half - 1n} - 1)
#define UINT${bits}_MAX ${2n * half - 1n}${unsigned}
#define INT${bits}_C(n) (n + 0${long})
#define UINT${bits}_C(n) (n + 0${unsigned}${long})
${["d", "i", "u", "x", "X"].map((letter) => `#define PRI${letter}${bits} "${long}${letter}"\n`).join("")}`;
  })
  .join("")}`;

const LIMITS = defines({
  CHAR_BIT: 8,
  CHAR_MAX: 127,
  CHAR_MIN: "(-128)",
  SCHAR_MAX: 127,
  SCHAR_MIN: "(-128)",
  UCHAR_MAX: 255,
  SHRT_MAX: 32767,
  SHRT_MIN: "(-32768)",
  USHRT_MAX: 65535,
  INT_MAX: 2147483647,
  INT_MIN: "(-INT_MAX - 1)",
  UINT_MAX: "4294967295u",
  LONG_MAX: "9223372036854775807",
  LONG_MIN: "(-LONG_MAX - 1)",
  ULONG_MAX: "18446744073709551615u",
  LLONG_MAX: "LONG_MAX",
  LLONG_MIN: "LONG_MIN",
  ULLONG_MAX: "ULONG_MAX",
  PATH_MAX: 4096,
});

const FLOAT = defines({
  FLT_RADIX: 2,
  FLT_DIG: 6,
  FLT_MANT_DIG: 24,
  FLT_EPSILON: "0x1p-23f",
  FLT_MIN: "0x1p-126f",
  FLT_MAX: "0x1.fffffep127f",
  DBL_DIG: 15,
  DBL_MANT_DIG: 53,
  DBL_EPSILON: Number.EPSILON,
  DBL_MIN: "0x1p-1022",
  DBL_MAX: Number.MAX_VALUE,
});

const MATH = `${defines({
  M_E: Math.E,
  M_LOG2E: Math.LOG2E,
  M_LOG10E: Math.LOG10E,
  M_LN2: Math.LN2,
  M_LN10: Math.LN10,
  M_PI: Math.PI,
  M_PI_2: Math.PI / 2,
  M_PI_4: Math.PI / 4,
  M_1_PI: "0.31830988618379067154",
  M_2_PI: "0.63661977236758134308",
  M_2_SQRTPI: "1.12837916709551257390",
  M_SQRT2: Math.SQRT2,
  M_SQRT1_2: Math.SQRT1_2,
  HUGE_VAL: "1e999",
  HUGE_VALF: "1e999f",
  INFINITY: "1e999f",
  NAN: "(0.0f / 0.0f)",
})}
double sin(double), cos(double), tan(double), atan(double), sinh(double), cosh(double), tanh(double), exp(double),
  log(double), sqrt(double), fabs(double), fmin(double, double), fmax(double, double), pow(double, double);
__weak int isnan(double x) { return x != x; }
__weak int isinf(double x) { return (x == 1e999) - (x == -1e999); }
__weak int isfinite(double x) { return x - x == 0; }
__weak int signbit(double x) { return copysign(1, x) < 0; }
__weak double exp2(double x) { return pow(2, x); }
__weak double fdim(double x, double y) { return x <= y ? 0 : x - y; }
__weak double rint(double x) { return fabs(x - trunc(x)) == 0.5 ? 2 * round(x / 2) : round(x); }
__weak double nearbyint(double x) { return rint(x); }
__weak long lrint(double x) { return rint(x); }
__weak long lround(double x) { return round(x); }
__weak long llround(double x) { return round(x); }
__weak long lroundf(float x) { return round(x); }
__weak double ldexp(double x, int e) { return x * pow(2, e / 2) * pow(2, e - e / 2); }
__weak double modf(double x, double *whole) { *whole = trunc(x); return x - trunc(x); }`;

const STDIO = `
#include <stddef.h>
typedef __stream FILE;
${defines({ stdin: "((FILE *)1)", stdout: "((FILE *)2)", stderr: "((FILE *)3)", EOF: "(-1)", BUFSIZ: 8192 })}
${defines({ FILENAME_MAX: 4096, SEEK_SET: 0, SEEK_CUR: 1, SEEK_END: 2, _IOFBF: 0, _IOLBF: 1, _IONBF: 2 })}`;

const STDLIB = `
#include <sys/types.h>
${defines({ EXIT_SUCCESS: 0, EXIT_FAILURE: 1, RAND_MAX: 2147483647 })}
__weak double strtod(char *s, char **end) { if (end) *end = s + __floatLength(s); return atof(s); }
__weak float strtof(char *s, char **end) { return strtod(s, end); }
__weak long strtol(char *s, char **end, int base) {
  if (end) *end = s + __integerLength(s, base);
  return __strtol(s, base);
}
__weak unsigned long strtoul(char *s, char **end, int base) { strtol(s, end, base); return __strtoul(s, base); }
__weak long strtoll(char *s, char **end, int base) { return strtol(s, end, base); }
__weak unsigned long strtoull(char *s, char **end, int base) { return strtoul(s, end, base); }
#define qsort(base, count, size, compare) ({ \\
  typeof(&*(base)) items_ = (base); \\
  for (int count_ = (count), gap_ = count_ / 3 | 1; gap_ > 0; gap_ = gap_ > 1 ? gap_ / 3 | 1 : 0) \\
    for (int i_ = gap_; i_ < count_; i_++) \\
      for (int j_ = i_; j_ >= gap_ && (compare)(items_ + j_ - gap_, items_ + j_) > 0; j_ -= gap_) { \\
        typeof(*items_) item_ = items_[j_]; \\
        items_[j_] = items_[j_ - gap_]; \\
        items_[j_ - gap_] = item_; \\
      } \\
})
__weak int rand_r(unsigned *seed) {
  unsigned a = *seed * 1103515245 + 12345, b = a * 1103515245 + 12345, c = b * 1103515245 + 12345;
  *seed = c;
  return (a >> 16 & 2047) << 20 ^ (b >> 16 & 1023) << 10 ^ (c >> 16 & 1023);
}`;

const TM_FIELDS = ["sec", "min", "hour", "mday", "mon", "year", "wday", "yday"].map((name) => `tm_${name}`);

const TIME = `
#include <sys/types.h>
${defines({ CLOCKS_PER_SEC: "1000000l", CLOCK_REALTIME: 0, CLOCK_MONOTONIC: 1, CLOCK_PROCESS_CPUTIME_ID: 2 })}
${defines({ CLOCK_THREAD_CPUTIME_ID: 3, CLOCK_MONOTONIC_RAW: 4, TIME_UTC: 1 })}
struct timespec { long tv_sec, tv_nsec; };
struct tm { int ${TM_FIELDS.join(", ")}, tm_isdst; };
__weak int clock_gettime(int which, struct timespec *t) {
  double now = omp_get_wtime();
  t->tv_sec = now;
  t->tv_nsec = (now - t->tv_sec) * 1e9;
  return 0;
}
__weak int timespec_get(struct timespec *t, int base) { clock_gettime(0, t); return base; }
__weak double difftime(long end, long start) { return end - start; }
__weak struct tm *gmtime(long *when) {
  static struct tm t;
  ${TM_FIELDS.map((field, i) => `t.${field} = __calendar(*when, ${i});`).join(" ")}
  return &t;
}
__weak struct tm *localtime(long *when) { return gmtime(when); }
__weak long mktime(struct tm *t) {
  return __mktime(t->tm_year, t->tm_mon, t->tm_mday, t->tm_hour, t->tm_min, t->tm_sec);
}
__weak size_t strftime(char *s, size_t size, char *format, struct tm *t) {
  return __strftime(s, size, format, mktime(t));
}
__weak char *asctime(struct tm *t) { static char s[26]; strftime(s, 26, "%c\\n", t); return s; }
__weak char *ctime(long *when) { return asctime(gmtime(when)); }`;

const SYS_TIME = `
#include <time.h>
struct timeval { long tv_sec, tv_usec; };
struct timezone { int tz_minuteswest, tz_dsttime; };
#define timersub(a, b, d) ((d)->tv_sec = (a)->tv_sec - (b)->tv_sec - ((a)->tv_usec < (b)->tv_usec), \\
  (d)->tv_usec = ((a)->tv_usec - (b)->tv_usec + 1000000) % 1000000)
__weak int gettimeofday(struct timeval *t, struct timezone *zone) {
  double now = omp_get_wtime();
  t->tv_sec = now;
  t->tv_usec = (now - t->tv_sec) * 1e6;
  return 0;
}`;

const SYS_RESOURCE = `
#include <sys/time.h>
#define RUSAGE_SELF 0
struct rusage { struct timeval ru_utime, ru_stime; long ru_maxrss; };
__weak int getrusage(int who, struct rusage *usage) {
  *usage = (struct rusage){0};
  return gettimeofday(&usage->ru_utime, 0);
}`;

const GETOPT = `
#include <stddef.h>
char *optarg;
int optind, opterr, optopt;
__weak int getopt(int argc, char **argv, char *options) {
  int option = __getopt(options, optind);
  optarg = __optarg();
  optind = __optind();
  optopt = __optopt();
  return option;
}`;

const ASSERT = `
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __fail("the assertion " #condition " does not hold"))
#endif
#define static_assert _Static_assert`;

const refusal = (names: string, reason: string): [string, string][] =>
  names.split(" ").map((name) => [name, `#error <${name}> ${reason}`]);

const PLAIN =
  "string strings memory malloc alloca mm_malloc ctype features sched signal fcntl libgen sys/stat sys/mman";

export const HEADERS: ReadonlyMap<string, string> = new Map([
  ...PLAIN.split(" ").map((name): [string, string] => [`${name}.h`, "#include <stddef.h>"]),
  ["assert.h", ASSERT],
  [
    "errno.h",
    `int errno;\n${defines({ ENOENT: 2, EINTR: 4, EIO: 5, ENOMEM: 12, EACCES: 13, EEXIST: 17, EINVAL: 22, EDOM: 33, ERANGE: 34 })}`,
  ],
  ["float.h", FLOAT],
  ["getopt.h", GETOPT],
  ["inttypes.h", "#include <stdint.h>"],
  ["limits.h", LIMITS],
  ["math.h", MATH],
  ["omp.h", "typedef int omp_lock_t, omp_nest_lock_t;"],
  ["pthread.h", "typedef long pthread_t, pthread_attr_t, pthread_mutex_t, pthread_cond_t, pthread_barrier_t;"],
  ["stdarg.h", "typedef int va_list;\n#define va_arg(list, type) ((type)va_arg(list))"],
  ["stdbool.h", "typedef _Bool bool;\nenum { false, true };"],
  ["stddef.h", STDDEF],
  ["stdint.h", STDINT],
  ["stdio.h", STDIO],
  ["stdlib.h", STDLIB],
  ["sys/param.h", "#include <limits.h>"],
  ["sys/resource.h", SYS_RESOURCE],
  ["sys/time.h", SYS_TIME],
  ["sys/types.h", TYPES],
  ["time.h", TIME],
  ["unistd.h", "#include <sys/types.h>\n#include <getopt.h>"],
  ...refusal("mpi.h threads.h", "is for programs that are already parallel; give the serial version"),
  ...refusal("complex.h tgmath.h", "is not supported; keep real and imaginary parts in doubles and use <math.h>"),
  ...refusal("immintrin.h xmmintrin.h emmintrin.h x86intrin.h", "is not supported; write the loops in plain C"),
  ...refusal("windows.h conio.h", "is not supported; use the standard library"),
  ...refusal("iostream vector string algorithm chrono cmath cstdio cstdlib", "is C++; write the program in C"),
]);
