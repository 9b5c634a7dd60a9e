/** `text` is a string that is only read, and `string` one that is written or pointed into. */
export type Parameter = "int" | "long" | "size" | "double" | "text" | "string" | "stream";
type Result = Exclude<Parameter, "text" | "stream"> | "void";

/** A routine that takes and returns plain values. */
export interface Signature {
  readonly result: Result;
  readonly parameters: readonly Parameter[];
  /** Besides the strings and streams that it is given. */
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** What it does to the stream that it is given, or to a standard one. */
  readonly transfer?: "in" | "out";
}

type Effects = Partial<Pick<Signature, "reads" | "writes" | "transfer">>;

/** Reads prototypes such as "int atoi text", between commas. */
function declare(prototypes: string, effects: Effects = {}): [string, Signature][] {
  return prototypes.split(",").map((prototype) => {
    const [result, name, ...parameters] = prototype.trim().split(" ") as [Result, string, ...Parameter[]];
    return [name, { result, parameters, reads: [], writes: [], ...effects }];
  });
}

const uses = (...state: string[]): Effects => ({ reads: state, writes: state });

const CLASSES = "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit";

export const SIGNATURES: ReadonlyMap<string, Signature> = new Map([
  ...declare(`int atoi text, long atol text, long atoll text, double atof text, long __strtol text int,
    size __strtoul text int, int __integerLength text int, int __floatLength text`),
  ...declare(`size strlen text, int strcmp text text, int strncmp text text size, int strcasecmp text text,
    size strspn text text, size strcspn text text, string strchr string int, string strrchr string int,
    string strstr string text`),
  ...declare(
    `string strcpy string text, string strncpy string text size, string strcat string text,
    string strncat string text size, string strdup text, string strtok string text,
    size __strftime string size text long`,
    uses("strings"),
  ),
  ...[...CLASSES.split(" "), "tolower", "toupper"].flatMap((name) => declare(`int ${name} int`)),
  ...declare("double erf double, double erfc double, double tgamma double, double lgamma double"),
  ...declare("int __calendar long int, long __mktime int int int int int int"),
  ...declare("long __time", uses("calendar")),
  ...declare("long clock, double omp_get_wtime", uses("clock")),
  ...declare("int rand, long random, void srand long, void srandom long", uses("random")),
  ...declare("double drand48, long lrand48, void srand48 long", uses("random48")),
  ...declare("int __getopt text int", uses("options")),
  ...declare("string __optarg, int __optind, int __optopt", { reads: ["options"] }),
  ...declare("int puts text, int putchar int, int fputs text stream, int fputc int stream, int putc int stream", {
    transfer: "out",
  }),
  ...declare("void perror text, void __fail text", { transfer: "out" }),
  ...declare(
    `int getchar, int fgetc stream, int getc stream, int ungetc int stream, int feof stream, void rewind stream,
    int fseek stream long int, long ftell stream`,
    { transfer: "in" },
  ),
  ...declare("string fgets string int stream", { transfer: "in", ...uses("strings") }),
  ...declare("int fclose stream", uses("streams")),
  ...declare("int remove text, int unlink text", uses("files")),
]);

/** Calls that do nothing in a serial program with virtual files, and the int that each returns. */
export const IDLE: ReadonlyMap<string, number> = new Map([
  ...`free _mm_free fflush ferror clearerr setbuf setvbuf setlinebuf sleep usleep nanosleep omp_get_thread_num omp_in_parallel
    omp_get_dynamic omp_get_nested omp_set_num_threads omp_set_dynamic omp_set_nested omp_init_lock omp_set_lock
    omp_unset_lock omp_destroy_lock __builtin_prefetch`
    .split(/\s+/)
    .map((name): [string, number] => [name, 0]),
  ...["omp_get_num_threads", "omp_get_max_threads", "omp_get_num_procs", "getpid"].map((name): [string, number] => [
    name,
    1,
  ]),
]);
