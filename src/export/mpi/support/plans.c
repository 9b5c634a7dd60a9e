/* A row, a column or the whole of the grid: the ranks that differ from this one only along some axes. */
typedef struct { const Axis *axes[MOST_SPLITS + 1]; MPI_Comm communicator; int size, first; } Group;

static int member_of(const Group *group, int some_rank) {
  int member = 0;
  for (int i = 0, weight = 1; group->axes[i]; weight *= group->axes[i++]->size)
    member += weight * coordinate_of(some_rank, *group->axes[i]);
  return member;
}

static int rank_of(const Group *group, int member) {
  int found = group->first;
  for (int i = 0; group->axes[i]; member /= group->axes[i++]->size)
    found += member % group->axes[i]->size * group->axes[i]->stride;
  return found;
}

static void form_group(Group *group) {
  group->first = rank - rank_of(group, member_of(group, rank));
  MPI_Comm_split(MPI_COMM_WORLD, group->first, rank, &group->communicator);
  MPI_Comm_size(group->communicator, &group->size);
}

/* Elements of one part of the message for or from a peer. */
typedef struct { int peer, part; const Array *array; Box box; } Piece;

/* Evenly spaced elements in memory, and where they lie side by side in the buffer. */
typedef struct { char *at; long stride, offset, count; int size; } Run;

typedef struct { int peer, offset, bytes; } Message;

/* What a rank owns that others read, or what it reads. */
typedef struct { LIST(Piece) pieces; LIST(Run) runs; LIST(Message) messages; LIST(char) buffer; } Side;

/* Room for what one reference reads beyond the halo: the box around it. */
typedef struct { Array array; long room; int part, is_open; } Copy;

/* Owners send what other ranks will read. Every rank works out its own messages from the same needs, so none are
   spent on agreeing, and it keeps that plan for as long as the values that it depends on stay the same. */
typedef struct {
  int tag;
  Group *group;     /* If a collective carries the messages. */
  int is_shared;    /* Each member gets all that any member needs. */
  int is_reduction; /* The plan is for running backwards, and covers a rank's own elements too. */
  int is_planned;
  Side owned, read;
  LIST(long) key;
  LIST(Copy *) copies;
  LIST(MPI_Request) requests;
} Exchange;

/* Drops the plan, so that needs can be stated. */
static void forget_plan(Exchange *x) {
  for (long i = 0; i < x->copies.count; i++) x->copies.items[i]->is_open = 0;
  x->is_planned = x->owned.pieces.count = x->read.pieces.count = x->copies.count = 0;
}

/* Whether the exchange has to be planned, because it has not been for these values. */
static int needs_plan(Exchange *x, int count, const long *key) {
  if (x->is_planned && (count == 0 || memcmp(key, x->key.items, count * sizeof *key) == 0)) return 0;
  x->key.count = 0;
  for (int i = 0; i < count; i++) APPEND(x->key, key[i]);
  forget_plan(x);
  return 1;
}

static void add_piece(Side *side, Piece piece, int peer) {
  const Piece *last = side->pieces.count ? &side->pieces.items[side->pieces.count - 1] : NULL;
  piece.peer = peer;
  if (!last || memcmp(last, &piece, sizeof piece) != 0) APPEND(side->pieces, piece);
}

/* Cuts a piece up by its owners along each axis from `split` on, and notes the parts that concern this rank. */
static void cut_by_owner(Exchange *x, Piece piece, const Pin *readers, const Split *split, int owner) {
  if (split->axis) {
    Range whole = piece.box.range[split->dimension];
    FOR_SHARES(share, whole, *split->axis, split->scale, split->offset) {
      piece.box.range[split->dimension] = share.range;
      cut_by_owner(x, piece, readers, split + 1, owner + share.coordinate * split->axis->stride);
    }
    return;
  }
  int is_owner = sender_for(rank, owner, piece.array) == rank;
  for (int i = 0, count = x->is_shared ? x->group->size : is_owner ? RANKS : 1; i < count; i++) {
    int reader = x->is_shared ? rank_of(x->group, i) : is_owner ? i : rank;
    if (!is_among(reader, readers)) continue;
    int sender = sender_for(reader, owner, piece.array);
    if (sender == reader && !x->is_reduction) continue;
    if (sender == rank) add_piece(&x->owned, piece, x->is_shared ? rank : reader);
    if (reader == rank || x->is_shared) add_piece(&x->read, piece, sender);
  }
}

static void widen_copy(Exchange *x, Copy *copy, Piece piece) {
  for (int d = 0; d < piece.array->dimensions; d++) {
    Dimension *bounds = &copy->array.dimension[d];
    Range range = piece.box.range[d];
    bounds->lower = copy->is_open ? min(bounds->lower, range.first) : range.first;
    bounds->upper = copy->is_open ? max(bounds->upper, last_of(range)) : last_of(range);
  }
  if (!copy->is_open) APPEND(x->copies, copy);
  copy->array.element_size = piece.array->element_size;
  copy->array.dimensions = piece.array->dimensions;
  copy->part = piece.part;
  copy->is_open = 1;
}

/* Says that some ranks will read a box of an array: from its halo, or else from a copy. */
static void need(Exchange *x, int part, const Array *array, Copy *copy, const Pin *readers, Box box) {
  for (int d = 0; d < array->dimensions; d++) {
    box.range[d] = clipped(box.range[d], array->dimension[d].lower, array->dimension[d].upper);
    if (box.range[d].count == 0) return;
  }
  Piece piece = {0, part, array, box};
  if (copy && is_among(rank, readers)) widen_copy(x, copy, piece);
  cut_by_owner(x, piece, readers, array->split, 0);
}

static int by_peer_and_part(const void *first, const void *second) {
  const Piece *a = first, *b = second;
  return a->peer != b->peer ? a->peer - b->peer : a->part - b->part;
}

static int by_value(const void *a, const void *b) { return (*(long *)a > *(long *)b) - (*(long *)a < *(long *)b); }

/* The elements of some pieces, each once, as their places in the whole array. The caller frees them. */
static long *addresses_of(const Piece *pieces, long count, long *found) {
  LIST(long) all = {0};
  for (const Piece *piece = pieces; piece < pieces + count; piece++) {
    long start = all.count, stride = 1;
    APPEND(all, 0);
    for (int n = 0; n < piece->array->dimensions; n++) {
      int d = nth_fastest(piece->array, n);
      Range range = piece->box.range[d];
      Dimension bounds = piece->array->dimension[d];
      long end = all.count;
      for (long i = start; i < end; i++) all.items[i] += (range.first - bounds.lower) * stride;
      for (long i = start; i < start + (end - start) * (range.count - 1); i++)
        APPEND(all, all.items[i] + range.step * stride);
      stride *= bounds.upper - bounds.lower + 1;
    }
  }
  if (count > 1) qsort(all.items, all.count, sizeof(long), by_value);
  *found = 0;
  for (long i = 0; i < all.count; i++)
    if (i == 0 || all.items[i] != all.items[i - 1]) all.items[(*found)++] = all.items[i];
  return all.items;
}

/* Whether neighbours along a dimension that lie as far apart as they should have all those between them too. */
static int is_kept_densely(const Array *store, int d) {
  for (const Split *split = store->split; split->axis; split++)
    if (split->dimension == d && split->width && split->scale != 1) return 0;
  return 1;
}

/* Ties the next elements of the buffer to where `store` keeps those of `array`, a row at a time where it can. */
static void add_runs(Side *side, const Array *array, const Array *store, const long *addresses, long count) {
  int size = array->element_size, fastest = nth_fastest(array, 0);
  Run *run = NULL;
  for (long i = 0, row_end = 0; i < count; i++) {
    long subscripts[MOST_DIMENSIONS] = {0}, rest = addresses[i], offset = side->buffer.count + i * size;
    for (int n = 0; n < array->dimensions; n++) {
      int d = nth_fastest(array, n);
      long extent = array->dimension[d].upper - array->dimension[d].lower + 1;
      subscripts[d] = array->dimension[d].lower + rest % extent;
      rest /= extent;
    }
    char *at = locate(store, subscripts);
    if (at && i >= row_end && is_kept_densely(store, fastest)) {
      long most = min(count, i + 1 + array->dimension[fastest].upper - subscripts[fastest]);
      for (row_end = i + 1; row_end < most && addresses[row_end] == addresses[row_end - 1] + 1;) row_end++;
      subscripts[fastest] += row_end - i - 1;
      if (row_end - i > 1 && locate(store, subscripts) == at + (row_end - i - 1) * size) {
        APPEND(side->runs, (Run){at, size, offset, row_end - i, size});
        i = row_end - 1;
        at = NULL;
      }
    }
    if (at && run && run->count == 1) run->stride = at - run->at;
    if (at && run && at - run->at == run->count * run->stride) {
      run->count++;
    } else if (at) {
      APPEND(side->runs, (Run){at, 0, offset, 1, size});
      run = &side->runs.items[side->runs.count - 1];
    } else {
      run = NULL;
    }
  }
}

/* Turns pieces into one message for each peer. */
static void plan_side(Exchange *x, Side *side) {
  Piece *pieces = side->pieces.items;
  side->runs.count = side->messages.count = side->buffer.count = 0;
  if (side->pieces.count == 0) return;
  qsort(pieces, side->pieces.count, sizeof *pieces, by_peer_and_part);
  for (long first = 0, end = 0, count; first < side->pieces.count; first = end) {
    while (end < side->pieces.count && by_peer_and_part(&pieces[first], &pieces[end]) == 0) end++;
    const Array *array = pieces[first].array;
    long *addresses = addresses_of(&pieces[first], end - first, &count);
    if (side == &x->owned || !x->is_reduction) add_runs(side, array, array, addresses, count);
    for (long i = 0; side == &x->read && i < x->copies.count; i++)
      if (x->copies.items[i]->part == pieces[first].part) add_runs(side, array, &x->copies.items[i]->array, addresses, count);
    free(addresses);
    if (first == 0 || pieces[first].peer != pieces[first - 1].peer)
      APPEND(side->messages, (Message){pieces[first].peer, side->buffer.count, 0});
    side->buffer.count += count * array->element_size;
    if (side->buffer.count > INT_MAX) fail("an exchange has more bytes than MPI can count; use more ranks", "");
    side->messages.items[side->messages.count - 1].bytes += count * array->element_size;
  }
  side->buffer.items = with_room(side->buffer.items, &side->buffer.room, side->buffer.count, 1);
}

static void plan(Exchange *x) {
  if (x->is_planned) return;
  for (long i = 0; i < x->copies.count; i++) {
    Array *array = &x->copies.items[i]->array;
    long count = 1;
    for (int n = 0; n < array->dimensions; n++) {
      Dimension *bounds = &array->dimension[nth_fastest(array, n)];
      bounds->stride = count;
      count *= bounds->slots = bounds->upper - bounds->lower + 1;
    }
    array->data = with_room(array->data, &x->copies.items[i]->room, count, array->element_size);
  }
  plan_side(x, &x->owned);
  plan_side(x, &x->read);
  x->is_planned = 1;
}
