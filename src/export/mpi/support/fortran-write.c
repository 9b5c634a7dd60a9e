/* A WRITE under way, to a unit or else to a string of some length. A function among its items may start another. */
typedef struct Writer {
  Unit *unit;
  long length, column;
  int is_listed, is_unformatted, advances, was_text;
  Format format;
  LIST(char) line;
  struct Writer *outer;
} Writer;

static Writer *writer;

static void start_writer(Unit *unit, long length, Text format, Text advance) {
  Writer *outer = writer;
  writer = checked(calloc(1, sizeof *writer));
  writer->outer = outer;
  writer->unit = unit;
  writer->length = length;
  writer->is_listed = strcmp(format, "*") == 0;
  writer->advances = writer->is_listed || !is_word(advance, "no");
  writer->is_unformatted = !*format;
  if (unit) unit->is_unformatted = !*format;
  if (!writer->is_listed && *format) start_format(&writer->format, format);
}

static void write_begin(int unit, Text format, Text advance) {
  start_writing(unit_at(unit));
  start_writer(unit_at(unit), 0, format, advance);
}

static void encode_begin(long length, Text format) { start_writer(NULL, length, format, ""); }

static void place_text(Text text) {
  while (writer->line.count < writer->column + text_length(text)) APPEND(writer->line, ' ');
  while (*text) writer->line.items[writer->column++] = *text++;
}

static void emit_record(int ends) {
  if (!writer->unit) fail("a WRITE does not fit in its string", "");
  /* As with gfortran, an unformatted record stands between two copies of its length. */
  int length = writer->line.count;
  if (writer->is_unformatted) fwrite(&length, sizeof length, 1, writer->unit->stream);
  if (length > 0) fwrite(writer->line.items, 1, length, writer->unit->stream);
  if (writer->is_unformatted) fwrite(&length, sizeof length, 1, writer->unit->stream);
  else if (ends) fputc('\n', writer->unit->stream);
  writer->unit->is_mid_record = !ends;
  writer->line.count = writer->column = 0;
}

/* Acts on the descriptors up to the next one that takes an item, or, with none to come, up to where the format stops. */
static Edit next_field(int has_item) {
  for (;;) {
    Edit edit = next_edit(&writer->format);
    if (takes_item(edit) || (!has_item && strchr(":.", edit.code))) return edit;
    if (edit.code == '\'') place_text(edit.literal);
    else if (edit.code == '$') writer->advances = 0;
    else if (strchr("/.", edit.code)) emit_record(1);
    else writer->column = column_after(edit, writer->column);
  }
}

static Text finish_writer(void) {
  Writer *ended = writer;
  Text text = "";
  if (!writer->is_listed && !writer->is_unformatted) next_field(0);
  if (!writer->advances) place_text("");
  if (writer->unit || writer->line.count > writer->length) emit_record(writer->advances);
  else if (writer->line.count > 0) text = lasting(spell("%.*s", (int)writer->line.count, writer->line.items));
  writer = ended->outer;
  free(ended->line.items);
  free(ended);
  return text;
}

static void write_end(void) { finish_writer(); }

/* Returns whether the WRITE is unformatted, and so has taken the bytes. */
static int place_bytes(const void *bytes, int count) {
  for (int i = 0; writer->is_unformatted && i < count; i++) APPEND(writer->line, ((const char *)bytes)[i]);
  return writer->is_unformatted;
}

static void place_listed(Text field, int is_text) {
  if (!is_text || !writer->was_text) place_text(" ");
  place_text(field);
  writer->was_text = is_text;
}

static Text filled(int character, int count) { return memset(spell("%*s", (int)max(count, 0), ""), character, max(count, 0)); }

static Text justified(Text text, int width) {
  return width > 0 && text_length(text) > width ? filled('*', width) : spell("%*s", (int)max(width, 0), text);
}

static void write_text(Text text) {
  if (place_bytes(text, strlen(text))) return;
  if (writer->is_listed) {
    place_listed(text, 1);
    return;
  }
  Edit edit = next_field(1);
  require_code(edit, "a");
  place_text(edit.width > 0 ? spell("%*.*s", edit.width, edit.width, text) : text);
}

static void write_logical(int value) {
  if (place_bytes(&value, sizeof value)) return;
  if (writer->is_listed) {
    place_listed(value ? "T" : "F", 0);
    return;
  }
  Edit edit = next_field(1);
  require_code(edit, "l");
  place_text(spell("%*s", edit.width < 0 ? 2 : edit.width, value ? "T" : "F"));
}

static void write_integer(long value, int bytes) {
  if (place_bytes(&value, bytes)) return;
  if (writer->is_listed) {
    place_listed(spell("%*ld", bytes == 8 ? 20 : bytes == 4 ? 11 : 2 * bytes + 2, value), 0);
    return;
  }
  Edit edit = next_field(1);
  require_code(edit, "iboz");
  int radix = edit.code == 'b' ? 2 : edit.code == 'o' ? 8 : edit.code == 'z' ? 16 : 10;
  int least = edit.code == 'g' || edit.digits < 0 ? 1 : edit.digits;
  unsigned long rest = radix != 10 ? value & (ULONG_MAX >> (64 - 8 * bytes)) : value < 0 ? -(unsigned long)value : (unsigned long)value;
  char digits[65] = "", *first = digits + 64;
  for (; rest > 0; rest /= radix) *--first = "0123456789ABCDEF"[rest % radix];
  Text sign = radix != 10 ? "" : value < 0 ? "-" : writer->format.plus ? "+" : "";
  if (value == 0 && least == 0) place_text(filled(' ', max(edit.width, 1)));
  else place_text(justified(spell("%s%s%s", sign, filled('0', least - text_length(first)), first), edit.width));
}

static Text sign_of(double value) { return signbit(value) ? "-" : writer->format.plus ? "+" : ""; }

/* The zero before the point is written only where there is room for it. */
static Text signed_field(double value, Text figures, int width) {
  int is_tight = text_length(sign_of(value)) + text_length(figures) > width;
  int drops = is_tight && strncmp(figures, "0.", 2) == 0 && isdigit((unsigned char)figures[2]);
  return justified(spell("%s%s", sign_of(value), figures + drops), width);
}

/* The size of the value times 10^scale, with so many decimals. */
static Text fixed_figures(double value, int decimals, int scale) {
  int places = decimals + scale;
  char *text = places < 0 ? spell("%#.0f", fabs(value) / pow(10, -places)) : spell("%#.*f", places, fabs(value));
  char *point = strchr(text, '.');
  memmove(point, point + 1, strlen(point));
  text += strspn(text, "0");
  text = spell("%s%s", filled('0', decimals + 1 - text_length(text)), text);
  return spell("%.*s.%s", text_length(text) - decimals, text, text + strlen(text) - decimals);
}

/* The digits of a value rounded to `count` of them, and the exponent that goes with d.ddd. */
static Text significant(double value, int count, int *exponent) {
  char *text = spell("%#.*e", count - 1, fabs(value));
  *exponent = atoi(strchr(text, 'e') + 1);
  return spell("%c%.*s", text[0], count - 1, text + 2);
}

static Text scientific_field(double value, Edit edit, int scale) {
  int width = max(edit.width, 0), decimals = max(edit.digits, 0), room = edit.exponent, exponent;
  int is_plain = !strchr("SN", edit.code);
  significant(value, 17, &exponent);
  /* The digits before the point; below 1, the zeros after it. */
  int lead = is_plain ? scale : edit.code == 'S' ? 1 : modulo(exponent, 3) + 1;
  int count = is_plain && lead > 0 ? decimals + 1 : decimals + lead;
  if (count < 1 || lead > count) fail("a scale factor does not suit the number of decimals", "");
  Text digits = significant(value, count, &exponent);
  if (edit.code == 'N') digits = spell("%.*s", (lead = modulo(exponent, 3) + 1) + decimals, spell("%s00", digits));
  Text mantissa = lead > 0 ? spell("%.*s.%s", lead, digits, digits + lead) : spell("0.%s%s", filled('0', -lead), digits);
  exponent = value == 0 ? 0 : exponent + 1 - lead;
  Text power = spell("%0*d", room >= 0 ? room : width ? 2 : 1, abs(exponent));
  if (room > 0 && text_length(power) > room) return filled('*', width);
  Text letter = room < 0 && strlen(power) > 2 && width ? "" : edit.code == 'd' ? "D" : "E";
  if (width || exponent || room > 0) mantissa = spell("%s%s%c%s", mantissa, letter, exponent < 0 ? '-' : '+', power);
  return width ? signed_field(value, mantissa, width) : spell("%s%s", sign_of(value), mantissa);
}

static Text general_field(double value, Edit edit, int scale, int decimals_with_exponent) {
  int width = max(edit.width, 0), digits = edit.digits, room = edit.exponent < 0 ? 2 : edit.exponent, whole;
  significant(value, max(digits, 1), &whole);
  edit.digits = decimals_with_exponent;
  if (digits == 0 || ++whole < 0 || whole > digits) return scientific_field(value, edit, scale);
  Text figures = fixed_figures(value, digits - whole, 0);
  if (width == 0) return spell("%s%s", sign_of(value), figures);
  Text field = width > room + 2 ? signed_field(value, figures, width - room - 2) : "*";
  return strchr(field, '*') ? filled('*', width) : spell("%-*s", width, field);
}

static Text not_finite(double value, int width) {
  Text word = width >= 8 + text_length(sign_of(value)) ? "Infinity" : "Inf";
  return justified(isnan(value) ? "NaN" : spell("%s%s", sign_of(value), word), width);
}

static void write_real(double value, int bytes) {
  if (place_bytes(bytes == 4 ? (void *)&(float){value} : &value, bytes)) return;
  Edit edit = bytes == 4 ? (Edit){'g', 16, 9, 2, ""} : (Edit){'g', 25, 17, 3, ""};
  int digits = edit.digits;
  if (writer->is_listed) {
    place_listed(isfinite(value) ? general_field(value, edit, 1, digits - 1) : not_finite(value, edit.width), 0);
    return;
  }
  require_code(edit = next_field(1), "feSNd");
  if (edit.code == 'g' && edit.digits < 0) edit.digits = digits;
  int scale = writer->format.scale;
  if (!isfinite(value)) place_text(not_finite(value, edit.width));
  else if (edit.code == 'f') place_text(signed_field(value, fixed_figures(value, edit.digits, scale), edit.width));
  else place_text(edit.code == 'g' ? general_field(value, edit, scale, edit.digits) : scientific_field(value, edit, scale));
}
