/* The program's strings, which rank 0 keeps. An address is a block's number times 2^30 plus an offset. */
static LIST(char *) string_blocks;

static long add_block(char *characters) {
  APPEND(string_blocks, checked(characters));
  return string_blocks.count << 30;
}

/* The arguments come first. */
static void start_strings(void) {
  static const Text words[] = {"./a.out", ARGUMENTS};
  while (string_blocks.count <= ARGUMENT_COUNT) add_block(strdup(words[string_blocks.count]));
}

static long new_buffer(long size) { return start_strings(), add_block(calloc(size + 1, 1)); }

static long new_string(Text text) { return start_strings(), add_block(strdup(text)); }

static char *string_at(long address) {
  long block = (address + (1 << 29)) >> 30;
  start_strings();
  if (block < 1 || block > string_blocks.count) fail("a null pointer is used as a string", "");
  return string_blocks.items[block - 1] + (address - (block << 30));
}

static Text string_or_null(long address) { return address ? string_at(address) : "(null)"; }

/* The address of what a search has found in the string at `start`. */
static long address_in(long start, Text found) { return found ? start + (found - string_at(start)) : 0; }

static long argument_address(long position) { return position <= ARGUMENT_COUNT + 1 ? position << 30 : 0; }

static long next_token(long address, Text separators) {
  static long string;
  if (address) string = address;
  return string ? address_in(string, strtok(address ? string_at(address) : NULL, separators)) : 0;
}

static int integer_length(Text text, int base) {
  char *end;
  return strtol(text, &end, base), end - text;
}

static int float_length(Text text) {
  char *end;
  return strtod(text, &end), end - text;
}

static int compare_folded(Text a, Text b) {
  while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b)) a++, b++;
  return tolower((unsigned char)*a) - tolower((unsigned char)*b);
}

typedef struct { int index, column, letter; long value; } Options;

static Options options = {1, 1, 0, 0};

/* getopt, which stops at the first argument that is no option. */
static int next_option(Text known, int restart) {
  options.index = restart ? restart : 1;
  options.value = 0;
  long address = argument_address(options.index + 1);
  Text word = address ? string_at(address) : "";
  if (strcmp(word, "--") == 0) return options.index++, -1;
  if (word[0] != '-' || !word[1]) return -1;
  options.letter = word[options.column++];
  Text found = options.letter == ':' ? NULL : strchr(known, options.letter);
  int takes_value = found && found[1] == ':';
  if (takes_value) options.value = word[options.column] ? address + options.column : argument_address(++options.index + 1);
  if (takes_value || !word[options.column]) options.index = min(options.index + 1, ARGUMENT_COUNT + 1), options.column = 1;
  if (takes_value && !options.value) return *known == ':' ? ':' : '?';
  return found ? options.letter : '?';
}

/* Streams count from 1, and the standard ones come first. */
static LIST(FILE *) streams;

static FILE *stream_at(long number) {
  if (number >= 1 && number <= 3) return number == 1 ? standard_input() : number == 2 ? stdout : stderr;
  if (number < 1 || number - 3 > streams.count || !streams.items[number - 4]) fail("a file is used that is not open", "");
  return streams.items[number - 4];
}

static int lacks_file;

static long open_stream(Text path, Text mode) {
  if (*mode == 'r' && !file_named(path)->exists) return lacks_file = 1, 0;
  FILE *stream = APPEND(streams, open_file(path, *mode != 'r' || strchr(mode, '+'), *mode == 'w'));
  if (*mode == 'a') fseek(stream, 0, SEEK_END);
  return streams.count + 3;
}

static int close_stream(long number) {
  if (number <= 3 || !streams.items[number - 4]) return 0;
  fclose(stream_at(number));
  streams.items[number - 4] = NULL;
  return 0;
}

static void report_error(Text text) { fprintf(stderr, "%s: %s\n", text, lacks_file ? "No such file or directory" : "Success"); }

/* What the last scanf has read. */
typedef struct { long integer; double real; char *text; } Scanned;

static LIST(Scanned) scanned;

/* fscanf, one conversion at a time. */
static int scan_stream(FILE *stream, Text format, int is_required) {
  int count = 0, result = 1;
  while (*format && result > 0) {
    int skips = format[0] == '%' && format[1] == '*', taken = -1;
    Text width = format + 1 + skips, size = format, letter = format, end = format + 1;
    if (*format == '%') {
      size = width + strspn(width, "0123456789");
      letter = size + strspn(size, "hlLqjzt");
      end = *letter == '[' ? strchr(letter + 2 + (letter[1] == '^'), ']') + 1 : letter + 1;
    }
    if (*format != '%' || skips || *letter == '%') {
      result = fscanf(stream, spell("%.*s%%n", (int)(end - format), format), &taken) == EOF ? EOF : taken >= 0;
    } else {
      if (count == scanned.count) APPEND(scanned, (Scanned){0, 0, checked(calloc(65536, 1))});
      Scanned *value = &scanned.items[count];
      int is_text = strchr("sc[", *letter) != NULL, is_integer = strchr("diuoxX", *letter) != NULL;
      Text limit = size == width && is_text && *letter != 'c' ? "65535" : spell("%.*s", (int)(size - width), width);
      void *place = is_text ? (void *)value->text : is_integer ? (void *)&value->integer : (void *)&value->real;
      if (is_text && atol(limit) > 65535) limit = "65535";
      result = fscanf(stream, spell("%%%s%s%.*s", limit, is_text ? "" : "l", (int)(end - letter), letter), place);
      if (*letter == 'c') value->integer = (unsigned char)*value->text;
      count += result > 0;
    }
    format = end;
  }
  if (is_required && count == 0) fail("the program does not find the input that it asks for", "");
  return count == 0 && result == EOF ? EOF : count;
}

static int scan_string(Text text, Text format) {
  if (!*text) return EOF;
  FILE *stream = checked(fmemopen((void *)text, strlen(text), "r"));
  int count = scan_stream(stream, format, 0);
  fclose(stream);
  return count;
}

/* rand, with the sequence of glibc on any system. */
typedef struct { unsigned table[31]; int rear, is_seeded; } Generator;

static Generator generator;

static int next_additive(void) {
  unsigned *front = &generator.table[(generator.rear + 3) % 31];
  *front += generator.table[generator.rear];
  generator.rear = (generator.rear + 1) % 31;
  return *front >> 1;
}

static void seed_rand(long seed) {
  generator = (Generator){{(unsigned)seed ? (unsigned)seed : 1}, 0, 1};
  for (int i = 1; i < 31; i++) generator.table[i] = modulo(16807L * (int)generator.table[i - 1], 2147483647);
  for (int i = 0; i < 310; i++) next_additive();
}

static int next_rand(void) {
  if (!generator.is_seeded) seed_rand(1);
  return next_additive();
}

static unsigned long state_48;

static void seed_48(long seed) { state_48 = (unsigned long)(unsigned)seed << 16 | 0x330e; }

static long next_48(void) { return state_48 = (state_48 * 0x5deece66d + 11) & 0xffffffffffff; }

/* The calendar starts in 2000 plus the seed, so that srand(time(NULL)) gives the run that was simulated. */
static long calendar_time(void) {
  static long now = 946684800L + SEED;
  return now++;
}

static struct tm *date_of(time_t time) { return gmtime(&time); }

static int date_field(long time, int field) {
  struct tm date = *date_of(time);
  int fields[] = {date.tm_sec, date.tm_min, date.tm_hour, date.tm_mday, date.tm_mon, date.tm_year, date.tm_wday, date.tm_yday};
  return field < 8 ? fields[field] : 0;
}

static long time_of(int year, int month, int day, int hour, int minute, int second) {
  setenv("TZ", "UTC0", 1);
  return mktime(&(struct tm){.tm_year = year, .tm_mon = month, .tm_mday = day, .tm_hour = hour, .tm_min = minute, .tm_sec = second});
}
