/* `count` integers from `first` upwards. */
typedef struct { long first, count, step; } Range;

static Range range_of(long first, long count, long step) {
  if (count <= 1 || step == 0) return (Range){first, count > 0, 1};
  return step > 0 ? (Range){first, count, step} : (Range){first + (count - 1) * step, count, -step};
}

static inline long last_of(Range range) { return range.first + (range.count - 1) * range.step; }

static Range only(long value) { return (Range){value, 1, 1}; }

static Range trips(long first, long last, long step) { return range_of(first, trip_count(first, last, step), step); }

/* The values of scale * i + offset. */
static Range image(Range range, long scale, long offset) {
  return range_of(scale * range.first + offset, range.count, scale * range.step);
}

static Range clipped(Range range, long low, long high) {
  long first = skip_to(low, range.first, range.step);
  return trips(first, min(high, last_of(range)), range.step);
}

/* The part in which slope * i + offset >= 0. */
static Range where(Range range, long slope, long offset) {
  if (slope > 0) return clipped(range, -floor_div(offset, slope), last_of(range));
  return clipped(range, range.first, floor_div(offset, -slope));
}

/* A piece of a range whose positions, scale * i + offset, are all dealt to one coordinate. */
typedef struct { Range range; int coordinate; long next; } Share;

/* Moves to the next piece, if there is one. The pieces are blocks, or strided ranges where those are fewer. */
static int next_share(Share *share, Range whole, Axis axis, long scale, long offset) {
  long at = share->next, stride = scale * whole.step, round = axis.block * axis.size, divisor = round;
  for (long rest = labs(stride), old; rest > 0; old = rest, rest = divisor % rest, divisor = old) continue;
  long period = round / divisor, first = whole.first + at * whole.step, position = scale * first + offset;
  int is_strided = period <= labs((whole.count - 1) * stride) / axis.block + 1;
  if (at >= whole.count || (is_strided && at >= period)) return 0;
  if (is_strided) {
    share->range = range_of(first, (whole.count - at + period - 1) / period, whole.step * period);
  } else {
    long into = modulo(position, axis.block), room = (stride > 0 ? axis.block - 1 - into : into) / labs(stride);
    share->range = range_of(first, min(whole.count - at, room + 1), whole.step);
  }
  share->coordinate = coordinate_at(axis, position);
  share->next += is_strided ? 1 : share->range.count;
  return 1;
}

#define FOR_SHARES(share, whole, axis, scale, offset) \
  for (Share share = {{0, 0, 0}, 0, 0}; next_share(&share, whole, axis, scale, offset);)

/* Runs once, unless the range is empty. */
#define WITH_RANGE(name, whole) for (Range name = whole; name.count > 0; name.count = 0)

#define FOR_EACH(i, whole) \
  WITH_RANGE(i##_all_, whole) for (long i = i##_all_.first; i <= last_of(i##_all_); i += i##_all_.step)

/* The elements whose subscripts lie in some ranges. */
typedef struct { Range range[MOST_DIMENSIONS]; } Box;

#define BOX(...) (Box){{__VA_ARGS__}}

/* The bounds of a subscript. The rank keeps `slots` values of it, `stride` elements apart. */
typedef struct { long lower, upper, slots, stride; } Dimension;

/* An element's position along the axis is scale * subscript + offset. If `width` is set, a rank keeps only so many
   positions of each round: its block and the halo, counted from `lead` before its first block. */
typedef struct { const Axis *axis; int dimension; long scale, offset, lead, width; } Split;

typedef struct {
  void *data;
  int element_size, dimensions;
  Dimension dimension[MOST_DIMENSIONS];
  Split split[MOST_SPLITS + 1];
} Array;

/* The dimensions in the order of storage, the fastest first. */
static inline int nth_fastest(const Array *array, int n) { return ROW_MAJOR ? array->dimensions - 1 - n : n; }

/* Where this rank keeps an element, if it has room for it. */
static char *locate(const Array *array, const long *subscripts) {
  long offset = 0;
  for (int d = 0; d < array->dimensions; d++) {
    long slot = subscripts[d] - array->dimension[d].lower;
    for (const Split *split = array->split; split->axis; split++) {
      if (split->dimension != d || !split->width) continue;
      Axis axis = *split->axis;
      long round = axis.size * axis.block;
      long position = split->scale * subscripts[d] + split->offset - coordinate_of(rank, axis) * axis.block + split->lead;
      slot = position < 0 || position % round >= split->width ? -1 : cyclic_slot(position, round, split->width);
    }
    if (slot < 0 || slot >= array->dimension[d].slots) return NULL;
    offset += slot * array->dimension[d].stride;
  }
  return (char *)array->data + offset * array->element_size;
}

/* Of an element's replicas, the one in the reader's own row or column sends it. `owner` is the lowest of them. */
static int sender_for(int reader, int owner, const Array *array) {
  int sender = reader + owner;
  for (const Split *split = array->split; split->axis; split++)
    sender -= coordinate_of(reader, *split->axis) * split->axis->stride;
  return sender;
}

#define LIST(type) struct { type *items; long count, room; }

static void *with_room(void *items, long *room, long count, long size) {
  if (count <= *room) return items;
  *room = max(count, 2 * *room);
  return checked(realloc(items, *room * size));
}

#define APPEND(list, ...) \
  ((list).items = with_room((list).items, &(list).room, (list).count + 1, sizeof *(list).items), \
   (list).items[(list).count++] = __VA_ARGS__)
