/* An edit descriptor. ES and EN have the codes S and N, TL and TR have < and >, SP has +, BN and BZ have B and Z, a
   literal has a quote, and the end of the format has a full stop. A number that is left out is -1. */
typedef struct { int code, width, digits, exponent; Text literal; } Edit;

/* The place reached in a format, and what P and SP have set. */
typedef struct {
  Text at, again;
  struct { Text start; long left; } groups[101];
  int depth, has_data, scale, plus;
  long repeats;
  Edit edit;
} Format;

static int takes_item(Edit edit) { return strchr("ibozfeSNdgla", edit.code) != NULL; }

static int skip_character(Format *format, int wanted) {
  format->at += strspn(format->at, " \t");
  return tolower((unsigned char)*format->at) == wanted && ++format->at;
}

static long number_in(Format *format, long otherwise) {
  long sign = skip_character(format, '-') ? -1 : (skip_character(format, '+'), 1), number = 0;
  if (!isdigit((unsigned char)*format->at)) return otherwise;
  for (; isdigit((unsigned char)*format->at) || *format->at == ' '; format->at++)
    if (*format->at != ' ') number = 10 * number + *format->at - '0';
  return sign * number;
}

static void start_format(Format *format, Text text) {
  *format = (Format){.at = lasting(text)};
  if (!skip_character(format, '(')) fail("this format does not start with a parenthesis: ", text);
  format->again = format->at;
}

static Text quoted_text(Text *at) {
  char quote = *(*at)++, *text = spell("%s", *at), *end = text;
  for (; **at && (**at != quote || *++*at == quote); ++*at) *end++ = **at;
  *end = 0;
  return text;
}

static Edit descriptor(Format *format, long count) {
  static const Text pairs[] = {"esS", "enN", "tl<", "tr>", "sp+", "sss", "bnB", "bzZ"};
  Edit edit = {'\'', -1, -1, -1, ""};
  if (*format->at == '\'' || *format->at == '"') return edit.literal = quoted_text(&format->at), edit;
  edit.code = tolower((unsigned char)*format->at++);
  if (!edit.code || !strchr("ibozfedglaxtsh/:$p", edit.code)) fail("a format has no edit descriptor at: ", format->at - 1);
  if (edit.code == 'p' || edit.code == 'x') return (Edit){edit.code == 'p' ? 'p' : '>', count, -1, -1, ""};
  if (edit.code == 'h') {
    edit = (Edit){'\'', -1, -1, -1, spell("%.*s", (int)count, format->at)};
    return format->at += strlen(edit.literal), edit;
  }
  for (int i = 0, first = edit.code; i < 8 && edit.code == first; i++)
    if (first == pairs[i][0] && tolower((unsigned char)*format->at) == pairs[i][1]) {
      edit.code = pairs[i][2];
      format->at++;
      break;
    }
  format->repeats = count - 1;
  if (takes_item(edit) || strchr("t<>", edit.code)) edit.width = number_in(format, -1);
  if (takes_item(edit) && skip_character(format, '.')) edit.digits = number_in(format, -1);
  if (strchr("eSNg", edit.code) && skip_character(format, 'e')) {
    if (isdigit((unsigned char)*format->at)) edit.exponent = number_in(format, -1);
    else format->at--;
  }
  return edit;
}

/* After its end, a format goes back to its last outermost group. */
static Edit next_edit(Format *format) {
  if (format->repeats > 0) return format->repeats--, format->edit;
  if (format->edit.code == '.' && !format->has_data) fail("there are more items than the format has descriptors for", "");
  if (format->edit.code == '.') format->has_data = 0;
  for (;;) {
    while (skip_character(format, ',')) continue;
    Text item = format->at;
    if (skip_character(format, ')')) {
      if (format->depth == 0) return format->at = format->again, format->edit = (Edit){'.', -1, -1, -1, ""};
      if (--format->groups[format->depth].left > 0) format->at = format->groups[format->depth].start;
      else format->depth--;
      continue;
    }
    long count = skip_character(format, '*') ? LONG_MAX : number_in(format, 1);
    if (!skip_character(format, '(')) {
      format->edit = descriptor(format, count);
      format->has_data |= takes_item(format->edit);
      if (format->edit.code == 'p') format->scale = format->edit.width;
      if (strchr("s+", format->edit.code)) format->plus = format->edit.code == '+';
      return format->edit;
    }
    if (format->depth == 0) format->again = item;
    if (++format->depth > 100) fail("a format is nested too deep", "");
    format->groups[format->depth].start = format->at;
    format->groups[format->depth].left = count;
  }
}

static long column_after(Edit edit, long column) {
  if (edit.code == 't') return max(edit.width - 1, 0);
  return edit.code == '>' ? column + edit.width : edit.code == '<' ? max(column - edit.width, 0) : column;
}

static void require_code(Edit edit, Text codes) {
  if (edit.code != 'g' && !strchr(codes, edit.code)) fail("an item is not of the type that its format expects", "");
}

/* A unit's connection. `record` is the line being read, if there is one. */
typedef struct { int number, is_mid_record, is_written, is_unformatted; FILE *stream; Text file; char *record; long column; } Unit;

static Unit *find_unit(int number, Text file, int adds) {
  static LIST(Unit *) units;
  for (long i = 0; i < units.count; i++) {
    Unit *unit = units.items[i];
    if (file ? unit->file && unit->stream && strcmp(unit->file, file) == 0 : unit->number == number) return unit;
  }
  if (!adds) return NULL;
  Unit *unit = APPEND(units, checked(calloc(1, sizeof(Unit))));
  unit->number = number;
  unit->stream = number == 6 ? stdout : number == 0 ? stderr : number == 5 ? standard_input() : NULL;
  return unit;
}

/* A unit that was never opened is connected to the file fort.N. */
static Unit *unit_at(int number) {
  Unit *unit = find_unit(number, NULL, 1);
  if (!unit->stream) unit->stream = open_file(unit->file = lasting(spell("fort.%d", number)), 0, 0);
  return unit;
}

/* Writing replaces the rest of a file. */
static void start_writing(Unit *unit) {
  if (!unit->file || unit->is_written) return;
  long length = ftell(unit->stream);
  char *kept = checked(malloc(length + 1));
  rewind(unit->stream);
  length = fread(kept, 1, length, unit->stream);
  fclose(unit->stream);
  unit->stream = open_file(unit->file, 1, 1);
  fwrite(kept, 1, length, unit->stream);
  free(kept);
  unit->is_written = 1;
}

static void drop_record(Unit *unit) {
  free(unit->record);
  unit->record = NULL;
  unit->column = 0;
}

static void leave_record(Unit *unit) {
  if (unit->is_mid_record && unit->file) fputc('\n', unit->stream);
  unit->is_mid_record = unit->is_written = 0;
  drop_record(unit);
}

static Text last_fault = "";

static int fault(int status, int is_handled, Text message, Text detail) {
  if (!is_handled) fail(message, detail);
  last_fault = concatenated(message, detail);
  return status;
}

static int new_unit(void) {
  static int last = -9;
  return --last;
}

static int close_unit(int number, int is_handled, Text status) {
  Unit *unit = find_unit(number, NULL, 1);
  (void)is_handled;
  leave_record(unit);
  if (unit->file) fclose(unit->stream);
  if (unit->file && is_word(status, "delete")) remove_file(unit->file);
  *unit = (Unit){.number = number};
  return 0;
}

static int open_unit(int number, int is_handled, Text name, Text status, Text position, Text access) {
  Unit *unit = find_unit(number, NULL, 1);
  Text file = trimmed(name + strspn(name, " "));
  int is_scratch = is_word(status, "scratch");
  if (unit->stream && (!*file || file == unit->file) && !is_scratch) return 0;
  if (!*file) file = lasting(spell("fort.%d", number));
  if (is_word(status, "old") && !file_named(file)->exists) return fault(2, is_handled, "there is no file ", file);
  if (is_word(status, "new") && file_named(file)->exists) return fault(17, is_handled, "there already is a file ", file);
  close_unit(number, 0, "");
  int empties = is_scratch || is_word(status, "replace");
  unit->stream = open_file(unit->file = file, empties, empties);
  if (is_word(position, "append") || is_word(access, "append")) fseek(unit->stream, 0, SEEK_END);
  return 0;
}

static int rewind_unit(int number, int is_handled) {
  (void)is_handled;
  leave_record(unit_at(number));
  rewind(unit_at(number)->stream);
  return 0;
}

static int backspace_unit(int number, int is_handled) {
  Unit *unit = unit_at(number);
  (void)is_handled;
  leave_record(unit);
  int length;
  if (unit->is_unformatted) {
    if (fseek(unit->stream, -4, SEEK_CUR) == 0 && fread(&length, 4, 1, unit->stream)) fseek(unit->stream, -8L - length, SEEK_CUR);
    return 0;
  }
  long at = ftell(unit->stream) - 2;
  while (at >= 0 && (fseek(unit->stream, at, SEEK_SET), fgetc(unit->stream) != '\n')) at--;
  fseek(unit->stream, max(at + 1, 0), SEEK_SET);
  return 0;
}

static int end_file(int number, int is_handled) {
  (void)is_handled;
  start_writing(unit_at(number));
  return 0;
}

static int is_unit_open(int number) { return find_unit(number, NULL, 1)->stream != NULL; }

static int is_file_open(Text name) { return find_unit(0, trimmed(name), 0) != NULL; }

static int file_exists(Text name) { return file_named(trimmed(name + strspn(name, " ")))->exists; }
