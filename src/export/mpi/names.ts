import { LIBRARY_NAMES } from "./routines.ts";
import { SUPPORT_NAMES } from "./support.ts";

/** Keywords, and what the exported code or the headers that it includes may mean by a word in lower case. */
const TAKEN = `asm auto break case char const continue default do double else enum extern float for goto if inline int
  long register restrict return short signed sizeof static struct switch typedef typeof union unsigned void volatile
  while bool true false alignas alignof constexpr nullptr static_assert thread_local typeof_unqual defined main argc
  argv linux unix errno stdin stdout stderr offsetof alloca assert fpclassify isfinite isinf isnan isnormal signbit
  isgreater isgreaterequal isless islessequal islessgreater isunordered math_errhandling isalnum isalpha isascii
  isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit toascii tolower toupper getc putc
  va_arg va_copy va_end va_list va_start abs labs calloc printf fprintf sprintf snprintf fwrite`;

const MATHEMATICS = `fabs fmod copysign pow floor ceil trunc round sqrt cbrt hypot exp expm1 log log1p log2 log10 sin cos
  tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma`;

const RESERVED = new Set([
  ...TAKEN.split(/\s+/),
  ...MATHEMATICS.split(/\s+/).flatMap((name) => [name, `${name}f`]),
  ...LIBRARY_NAMES,
  ...SUPPORT_NAMES,
]);

/** What headers call their macros and types. */
const MAY_BE_DEFINED = /^(?:[A-Z][A-Z\d_]{2,}|(?:[LMP]|P?MPI|OMPI|ompi)_.*|.*_t)$/;

/** Gives each thing a C identifier of its own, as near to its name in the source as is safe. */
export class Names {
  private readonly given = new Map<object, string>();
  private readonly used = new Set<string>();
  private readonly lastNumber = new Map<string, number>();

  of(thing: { readonly name: string }): string {
    if (!this.given.has(thing)) this.given.set(thing, this.fresh(thing.name));
    return this.given.get(thing)!;
  }

  fresh(wanted: string): string {
    const word = wanted.replace(/\W+/g, "_").replace(/^_+|_+$/g, "") || "value";
    const stem = /^\d/.test(word) || MAY_BE_DEFINED.test(word) ? `my_${word}`.replace(/_t$/, "_t_") : word;
    let [name, number] = [stem, this.lastNumber.get(stem) ?? 1];
    while (RESERVED.has(name) || this.used.has(name)) name = `${stem}_${++number}`;
    this.lastNumber.set(stem, number);
    this.used.add(name);
    return name;
  }
}
