/* As sprintf, into one of a few buffers that are used in turn. */
static char *spell(const char *format, ...) {
  static char *buffers[32];
  static int turn;
  char **buffer = &buffers[turn = (turn + 1) % 32];
  va_list values, again;
  va_start(values, format);
  va_copy(again, values);
  *buffer = checked(realloc(*buffer, vsnprintf(NULL, 0, format, values) + 1));
  vsprintf(*buffer, format, again);
  va_end(again);
  va_end(values);
  return *buffer;
}

static double seconds(void) {
  static double start = -1;
  if (start < 0) start = MPI_Wtime();
  return MPI_Wtime() - start;
}

static FILE *stream_of(Text content) {
  FILE *stream = checked(tmpfile());
  fputs(content, stream);
  rewind(stream);
  return stream;
}

static FILE *standard_input(void) {
  static FILE *stream;
  return stream ? stream : (stream = stream_of(STANDARD_INPUT));
}

/* The program knows only the files that were exported with it and those that it writes, in the working directory. */
typedef struct { Text name, content; int exists; } File;

static File *file_named(Text path) {
  static const File exported[] = {FILES {NULL, NULL, 0}};
  static LIST(File) files;
  for (Text at = path; *at; at++)
    if (*at == '/' || *at == '\\') path = at + 1;
  for (long i = 0; i < files.count; i++)
    if (strcmp(files.items[i].name, path) == 0) return &files.items[i];
  const File *found = exported;
  while (found->name && strcmp(found->name, path) != 0) found++;
  APPEND(files, found->name ? *found : (File){checked(strdup(path)), NULL, 0});
  return &files.items[files.count - 1];
}

/* A stream at the start of a file, which is made if there is none. */
static FILE *open_file(Text path, int will_write, int empties) {
  File *file = file_named(path);
  if (file->content && !will_write) return stream_of(file->content);
  fflush(NULL);
  FILE *stream = fopen(file->name, file->exists && !file->content && !empties ? "r+" : "w+");
  if (!stream) fail("cannot open ", file->name);
  if (file->content && !empties) fputs(file->content, stream);
  rewind(stream);
  *file = (File){file->name, NULL, 1};
  return stream;
}

static int remove_file(Text path) {
  File *file = file_named(path);
  if (!file->exists) return -1;
  if (!file->content) remove(file->name);
  *file = (File){file->name, NULL, 0};
  return 0;
}
