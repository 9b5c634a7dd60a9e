/* A lasting copy. Equal strings share one, so that a loop takes no more memory than its different strings need. */
static Text lasting(Text text) {
  static LIST(Text) buckets[4096];
  unsigned hash = 0;
  for (Text at = text; *at; at++) hash = (hash * 31 + (unsigned char)*at) % 4093;
  for (long i = 0; i < buckets[hash].count; i++)
    if (strcmp(buckets[hash].items[i], text) == 0) return buckets[hash].items[i];
  return APPEND(buckets[hash], checked(strdup(text)));
}

static int text_length(Text text) { return strlen(text); }

static int trimmed_length(Text text) {
  int length = strlen(text);
  while (length > 0 && text[length - 1] == ' ') length--;
  return length;
}

static Text fitted(Text text, int length) { return lasting(spell("%-*.*s", (int)max(length, 0), (int)max(length, 0), text)); }

static Text trimmed(Text text) { return fitted(text, trimmed_length(text)); }

static Text concatenated(Text a, Text b) { return lasting(spell("%s%s", a, b)); }

static Text repeated(Text text, long count) {
  Text half = count > 1 ? repeated(text, count / 2) : "";
  return lasting(spell("%s%s%s", half, half, count > 0 && count % 2 ? text : ""));
}

static Text adjusted_left(Text text) { return fitted(text + strspn(text, " "), strlen(text)); }

static Text adjusted_right(Text text) { return lasting(spell("%*.*s", text_length(text), trimmed_length(text), text)); }

static Text substring(Text text, int first, int last) {
  if (last >= first && (first < 1 || last > text_length(text))) fail("a substring is outside its string: ", text);
  return last < first ? "" : fitted(text + first - 1, last - first + 1);
}

static Text spliced(Text text, int first, int last, Text piece) {
  int length = strlen(substring(text, first, last));
  return length ? lasting(spell("%.*s%s%s", first - 1, text, fitted(piece, length), text + last)) : text;
}

static int compare_text(Text a, Text b) {
  int order = strcmp(spell("%-*s", text_length(b), a), spell("%-*s", text_length(a), b));
  return (order > 0) - (order < 0);
}

static int index_of(Text text, Text part, int back) {
  int found = 0;
  for (int at = 0; at + text_length(part) <= text_length(text) && (back || !found); at++)
    if (strncmp(text + at, part, strlen(part)) == 0) found = at + 1;
  return found;
}

static int search_text(Text text, Text set, int back, int is_in_set) {
  int found = 0;
  for (int at = 0; text[at] && (back || !found); at++)
    if (!!strchr(set, text[at]) == is_in_set) found = at + 1;
  return found;
}

static int scan_text(Text text, Text set, int back) { return search_text(text, set, back, 1); }

static int verify_text(Text text, Text set, int back) { return search_text(text, set, back, 0); }

static Text character_of(int code) {
  if ((char)code == 0) fail("an exported program cannot hold the null character in a string", "");
  return lasting(spell("%c", code));
}

static int code_of(Text text) { return (unsigned char)*text; }

/* Whether an option is a word, whatever its case and blanks. */
static int is_word(Text option, Text word) {
  char *folded = spell("%s", option + strspn(option, " "));
  folded[trimmed_length(folded)] = 0;
  for (char *at = folded; *at; at++) *at = tolower((unsigned char)*at);
  return strcmp(folded, word) == 0;
}

static int argument_count(void) { return ARGUMENT_COUNT; }

static Text argument(int number) {
  static const Text words[] = {"a.out", ARGUMENTS};
  return number >= 0 && number <= ARGUMENT_COUNT ? words[number] : "";
}

static unsigned random_state = SEED;

static void reseed(long value) { random_state = SEED + (unsigned)value * 0x85ebca6bu; }

/* RANDOM_NUMBER, with the sequence that Haloscope gives it. */
static double random_number(int bits) {
  unsigned mixed = random_state += 0x9e3779b9u;
  mixed = (mixed ^ mixed >> 16) * 0x21f0aaadu;
  mixed = (mixed ^ mixed >> 15) * 0x735a2d97u;
  return ldexp(floor(ldexp(mixed ^ mixed >> 15, bits - 32)), -bits);
}

static long park_miller = 1;

static void fortran_srand(long seed) { park_miller = seed ? seed : 123459876; }

static int fortran_irand(int flag) {
  if (flag != 0) fortran_srand(flag == 1 ? 0 : flag);
  return park_miller = 16807 * park_miller % 2147483647;
}

static float fortran_rand(int flag) { return ldexp(floor_div(fortran_irand(flag) - 1, 512), -22); }
