const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

export const STORAGE = words("typedef extern static auto register __weak");
export const QUALIFIERS = words(
  "const volatile restrict inline _Noreturn _Thread_local __thread __const __volatile__ __restrict __restrict__ __inline __inline__",
);
export const BASIC = words("void char short int long float double signed unsigned _Bool _Complex __stream");
export const TAGGED = words("struct union enum");
export const TYPEOF = words("typeof __typeof __typeof__");
export const ASSEMBLY = words("asm __asm __asm__");
const CONTROL = words("if else for while do switch case default break continue goto return sizeof");

export const isSpecifier = (word: string): boolean =>
  [STORAGE, QUALIFIERS, BASIC, TAGGED, TYPEOF].some((set) => set.has(word));

export const isKeyword = (word: string): boolean => isSpecifier(word) || CONTROL.has(word) || ASSEMBLY.has(word);
