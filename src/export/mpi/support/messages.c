static void copy_elements(char *to, long to_stride, const char *from, long from_stride, long count, int size) {
  if (to_stride == size && from_stride == size) memcpy(to, from, count * size);
  else if (size == 8) for (long i = 0; i < count; i++) memcpy(to + i * to_stride, from + i * from_stride, 8);
  else for (long i = 0; i < count; i++) memcpy(to + i * to_stride, from + i * from_stride, size);
}

static void pack(Side *side) {
  for (long i = 0; i < side->runs.count; i++) {
    Run run = side->runs.items[i];
    copy_elements(side->buffer.items + run.offset, run.size, run.at, run.stride, run.count, run.size);
  }
}

static void unpack(Side *side) {
  for (long i = 0; i < side->runs.count; i++) {
    Run run = side->runs.items[i];
    copy_elements(run.at, run.stride, side->buffer.items + run.offset, run.size, run.count, run.size);
  }
}

/* Nothing blocks here, and a rank waits only for what its peers post at this same point, so there is no deadlock. */
static void post(Exchange *x, Side *from, Side *to) {
  char *own = NULL;
  for (long i = 0; i < to->messages.count; i++) {
    Message message = to->messages.items[i];
    char *data = to->buffer.items + message.offset;
    if (message.peer == rank) {
      own = data;
      continue;
    }
    APPEND(x->requests, MPI_REQUEST_NULL);
    MPI_Irecv(data, message.bytes, MPI_BYTE, message.peer, x->tag, MPI_COMM_WORLD, &x->requests.items[x->requests.count - 1]);
  }
  for (long i = 0; i < from->messages.count; i++) {
    Message message = from->messages.items[i];
    char *data = from->buffer.items + message.offset;
    if (own && message.peer == rank) {
      memcpy(own, data, message.bytes);
      continue;
    }
    APPEND(x->requests, MPI_REQUEST_NULL);
    MPI_Isend(data, message.bytes, MPI_BYTE, message.peer, x->tag, MPI_COMM_WORLD, &x->requests.items[x->requests.count - 1]);
  }
}

static void wait_for(Exchange *x) {
  if (x->requests.count > 0) MPI_Waitall(x->requests.count, x->requests.items, MPI_STATUSES_IGNORE);
  x->requests.count = 0;
}

static void send_messages(Exchange *x) {
  plan(x);
  pack(&x->owned);
  post(x, &x->owned, &x->read);
}

static void receive(Exchange *x) {
  wait_for(x);
  unpack(&x->read);
}

/* For a collective: the length and place of each member's message, in units of `size` bytes. */
typedef struct { int counts[RANKS], offsets[RANKS]; } Spread;

static void spread_out(Spread *spread, const Side *side, const Group *group, int size) {
  for (int member = 0; member < group->size; member++) spread->counts[member] = spread->offsets[member] = 0;
  for (long i = 0; i < side->messages.count; i++) {
    Message message = side->messages.items[i];
    spread->counts[member_of(group, message.peer)] = message.bytes / size;
    spread->offsets[member_of(group, message.peer)] = message.offset / size;
  }
}

/* Every member gets the same: a broadcast if there is one owner, else an allgather. */
static void send_to_all(Exchange *x) {
  static Spread spread;
  Side *owned = &x->owned, *read = &x->read;
  plan(x);
  pack(owned);
  if (read->messages.count == 1) {
    int root = read->messages.items[0].peer;
    if (root == rank) memcpy(read->buffer.items, owned->buffer.items, owned->buffer.count);
    MPI_Bcast(read->buffer.items, read->buffer.count, MPI_BYTE, member_of(x->group, root), x->group->communicator);
  } else if (read->messages.count > 1) {
    spread_out(&spread, read, x->group, 1);
    MPI_Allgatherv(owned->buffer.items, owned->buffer.count, MPI_BYTE, read->buffer.items, spread.counts, spread.offsets,
                   MPI_BYTE, x->group->communicator);
  }
}

static void send_all_to_all(Exchange *x) {
  static Spread sent, received;
  plan(x);
  pack(&x->owned);
  spread_out(&sent, &x->owned, x->group, 1);
  spread_out(&received, &x->read, x->group, 1);
  MPI_Alltoallv(x->owned.buffer.items, sent.counts, sent.offsets, MPI_BYTE, x->read.buffer.items, received.counts,
                received.offsets, MPI_BYTE, x->group->communicator);
}

/* Starts this rank's partial results of a reduction into an array, at the value that changes nothing. */
static void begin_partials(Exchange *x, const void *identity, int size) {
  plan(x);
  for (long i = 0; i < x->copies.count; i++) {
    Array *array = &x->copies.items[i]->array;
    Dimension slowest = array->dimension[nth_fastest(array, array->dimensions - 1)];
    copy_elements(array->data, size, identity, 0, slowest.slots * slowest.stride, size);
  }
  copy_elements(x->read.buffer.items, size, identity, 0, x->read.buffer.count / size, size);
}

/* Folds the partial results that have come into the elements that this rank owns. */
static void fold_partials(Exchange *x, MPI_Datatype type, MPI_Op operation) {
  for (long i = 0; i < x->owned.runs.count; i++) {
    Run run = x->owned.runs.items[i];
    long length = run.stride == run.size ? run.count : 1;
    for (long done = 0; done < run.count; done += length)
      MPI_Reduce_local(x->owned.buffer.items + run.offset + done * run.size, run.at + done * run.stride, length, type, operation);
  }
}

static void send_partials(Exchange *x, MPI_Datatype type, MPI_Op operation) {
  pack(&x->read);
  post(x, &x->read, &x->owned);
  wait_for(x);
  fold_partials(x, type, operation);
}

static void reduce_partials(Exchange *x, MPI_Datatype type, MPI_Op operation) {
  static Spread spread;
  Side *owned = &x->owned, *read = &x->read;
  int size;
  MPI_Type_size(type, &size);
  pack(read);
  if (read->messages.count == 1) {
    int root = member_of(x->group, read->messages.items[0].peer);
    MPI_Reduce(read->buffer.items, owned->buffer.items, read->buffer.count / size, type, operation, root, x->group->communicator);
  } else if (read->messages.count > 1) {
    spread_out(&spread, read, x->group, size);
    MPI_Reduce_scatter(read->buffer.items, owned->buffer.items, spread.counts, type, operation, x->group->communicator);
  }
  fold_partials(x, type, operation);
}
