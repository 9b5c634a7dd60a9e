/* A READ under way. Its status is IOSTAT's, and `item` is the text of the last value. */
typedef struct {
  Unit *unit, internal;
  int is_listed, advances, status, handles_end, handles_error, handles_end_of_record;
  int is_after_value, has_run_out, blanks_are_zeros;
  long repeats, integer;
  int length; /* Of an unformatted record. */
  double real;
  Text item, text;
  Format format;
} Reader;

static Reader reader;

static void start_reader(Unit *unit, Text format, Text advance, int end, int error, int end_of_record) {
  reader = (Reader){.unit = unit, .handles_end = end, .handles_error = error, .handles_end_of_record = end_of_record};
  reader.is_listed = strcmp(format, "*") == 0;
  reader.advances = !is_word(advance, "no");
  unit->is_unformatted = !*format;
  if (!reader.is_listed && *format) start_format(&reader.format, format);
}

static void read_begin(int unit, Text format, Text advance, int end, int error, int end_of_record) {
  if (unit_at(unit)->is_written) fflush(unit_at(unit)->stream);
  start_reader(unit_at(unit), format, advance, end, error, end_of_record);
  if (*format) return;
  FILE *stream = reader.unit->stream;
  int is_whole = fread(&reader.length, 4, 1, stream) && reader.length >= 0;
  drop_record(reader.unit);
  if (is_whole) is_whole = fread(reader.unit->record = checked(malloc(reader.length + 4L)), reader.length + 4L, 1, stream);
  if (!is_whole) reader.status = fault(-1, end, "the program reads past the end of its input", "");
}

static int read_bytes(int kind, int size) {
  Text bytes = reader.unit->record + reader.unit->column;
  float single;
  if ((reader.unit->column += size) > reader.length) {
    reader.status = fault(5016, reader.handles_error, "an unformatted record is too short", "");
    return 0;
  }
  if (kind == 'a') reader.text = lasting(spell("%.*s", size, bytes));
  else if (kind != 'f') reader.integer = bytes[size - 1] & 128 ? -1 : 0, memcpy(&reader.integer, bytes, size);
  else if (size == 4) memcpy(&single, bytes, 4), reader.real = single;
  else memcpy(&reader.real, bytes, 8);
  return 1;
}

static void decode_begin(Text text, Text format, Text advance, int end, int error, int end_of_record) {
  drop_record(&reader.internal);
  start_reader(&reader.internal, format, advance, end, error, end_of_record);
  reader.internal.record = checked(strdup(text));
}

/* The rest of the current record. It is empty once the READ has met a fault. */
static Text rest_of_record(void) {
  Unit *unit = reader.unit;
  size_t room = 0;
  if (reader.status) return "";
  if (!unit->record && (!unit->stream || getline(&unit->record, &room, unit->stream) < 0)) {
    drop_record(unit);
    reader.status = fault(-1, reader.handles_end, "the program reads past the end of its input", "");
    return "";
  }
  if (room > 0) unit->record[strcspn(unit->record, "\n")] = 0;
  return unit->record + min(unit->column, strlen(unit->record));
}

static void skip_record(void) {
  rest_of_record();
  drop_record(reader.unit);
}

static void scan_listed(void) {
  while (!reader.status) {
    Text start = rest_of_record(), at = start + strspn(start, " \t\r");
    int separator = *at && strchr(",;/", *at) ? *at : 0, figures = strspn(at, "0123456789");
    if (!*at) {
      drop_record(reader.unit);
      continue;
    }
    int has_count = figures > 0 && at[figures] == '*';
    reader.repeats = separator == '/' ? LONG_MAX : has_count ? atol(at) : 1;
    Text item = at += separator ? 1 : has_count ? figures + 1 : 0;
    if (!separator && (*at == '\'' || *at == '"')) quoted_text(&at);
    else if (!separator) at += strcspn(at, " \t\r,;/");
    reader.unit->column += at - start;
    reader.item = at > item ? lasting(spell("%.*s", (int)(at - item), item)) : NULL;
    int is_spare = separator && separator != '/' && reader.is_after_value;
    reader.is_after_value = !separator;
    if (!is_spare) return;
  }
}

static Edit next_input_field(int has_item) {
  for (;;) {
    Edit edit = next_edit(&reader.format);
    if (takes_item(edit) || (!has_item && strchr(":.", edit.code))) return edit;
    if (strchr("/.", edit.code)) skip_record();
    else if (strchr("BZ", edit.code)) reader.blanks_are_zeros = edit.code == 'Z';
    else reader.unit->column = column_after(edit, reader.unit->column) + strlen(edit.literal);
  }
}

/* Without a point the last `decimals` digits are the fraction, and without an exponent the scale factor applies. */
static int parse_real(Text text, int decimals, int scale) {
  char *end;
  int has_sign = *text == '-' || *text == '+', length = has_sign + strspn(text + has_sign, "0123456789.");
  Text rest = text + length;
  if (length == has_sign) return reader.real = strtod(text, &end), end > text && !*end;
  long exponent = -scale;
  if (*rest) {
    Text figures = rest + (strchr("edqEDQ", *rest) != NULL);
    exponent = strtol(figures, &end, 10);
    if (end == figures || *end) return 0;
  }
  reader.real = strtod(spell("%.*se%ld", length, text, exponent - (memchr(text, '.', length) ? 0 : decimals)), &end);
  return !*end;
}

/* Reads an item of a kind: i, f, l or a. Returns whether it has a new value. */
static int read_item(int kind, int size) {
  Edit edit = {'g', -1, 0, -1, ""};
  char *end;
  if (reader.status || reader.has_run_out) return 0;
  if (reader.unit->is_unformatted) return read_bytes(kind, size);
  if (reader.is_listed) {
    if (reader.repeats == 0) scan_listed();
    reader.repeats--;
    if (!(reader.text = reader.item)) return 0;
    Text at = reader.item;
    if (kind == 'a' && (*at == '\'' || *at == '"')) reader.text = lasting(quoted_text(&at));
  } else {
    require_code(edit = next_input_field(1), kind == 'i' ? "iboz" : kind == 'f' ? "feSNd" : kind == 'l' ? "l" : "a");
    int width = edit.width >= 0 ? edit.width : kind == 'a' ? size : 0;
    char *field = spell("%.*s", width, rest_of_record()), *comma = kind == 'a' ? NULL : strchr(field, ',');
    reader.has_run_out = !reader.advances && text_length(field) < width;
    reader.unit->column += comma ? comma - field + 1 : width;
    if (comma) *comma = 0;
    end = field;
    for (Text at = field + strspn(field, " \t"); kind != 'a' && *at; at++)
      if (!isspace((unsigned char)*at) || reader.blanks_are_zeros) *end++ = isspace((unsigned char)*at) ? '0' : *at;
    if (kind != 'a') *end = 0;
    reader.text = kind == 'a' ? fitted(field, width) + max(width - size, 0) : *field ? field : "0";
  }
  if (reader.status) return 0;
  int is_valid = 1, letter = tolower((unsigned char)reader.text[*reader.text == '.']);
  if (kind == 'f') is_valid = parse_real(reader.text, max(edit.digits, 0), reader.format.scale);
  if (kind == 'l') is_valid = (reader.integer = letter == 't') || letter == 'f';
  if (kind == 'i') {
    int radix = edit.code == 'b' ? 2 : edit.code == 'o' ? 8 : edit.code == 'z' ? 16 : 10;
    reader.integer = radix == 10 ? strtol(reader.text, &end, 10) : (long)strtoul(reader.text, &end, radix);
    long high = reader.integer >> (8 * size - 1);
    is_valid = !*end && (radix != 10 || high == 0 || high == -1);
  }
  if (is_valid) return 1;
  reader.status = fault(5010, reader.handles_error, "the input has a value that does not suit its variable: ", reader.text);
  drop_record(reader.unit);
  return 0;
}

static int read_end(void) {
  if (reader.unit->is_unformatted) return drop_record(reader.unit), reader.status;
  if (!reader.status && !reader.is_listed) next_input_field(0);
  if (!reader.status && (reader.is_listed || reader.advances || reader.has_run_out)) skip_record();
  if (!reader.status && reader.has_run_out)
    reader.status = fault(-2, reader.handles_end_of_record, "the line of input is too short", "");
  return reader.status;
}
