_Static_assert(sizeof(long) == 8, "long must have 64 bits");

static int rank;

typedef const char *Text;

static _Noreturn void fail(const char *message, const char *detail) {
  fflush(stdout);
  fprintf(stderr, "error: %s%s\n", message, detail);
  MPI_Abort(MPI_COMM_WORLD, 1);
  exit(1);
}

static void *checked(void *memory) {
  if (!memory) fail("out of memory", "");
  return memory;
}

static void start_mpi(int *argc, char ***argv) {
  int own, size;
  MPI_Init(argc, argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &own);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  rank = own;
  if (size == RANKS) return;
  if (rank == 0)
    fprintf(stderr, "This program was laid out for %d ranks but was started on %d. Use mpirun -np %d, or export it again.\n",
            RANKS, size, RANKS);
  MPI_Finalize();
  exit(2);
}

static int end_mpi(void) {
  fflush(NULL);
  MPI_Finalize();
  return 0;
}

static inline long min(long a, long b) { return b < a ? b : a; }

static inline long max(long a, long b) { return b > a ? b : a; }

static inline unsigned long min_unsigned(unsigned long a, unsigned long b) { return b < a ? b : a; }

static inline unsigned long max_unsigned(unsigned long a, unsigned long b) { return b > a ? b : a; }

static inline double min_real(double a, double b) { return b < a || isnan(a) ? b : a; }

static inline double max_real(double a, double b) { return b > a || isnan(a) ? b : a; }

/* Has the sign of the divisor. */
static inline long modulo(long a, long b) { return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b; }

static inline double modulo_real(double a, double b) {
  double rest = fmod(a, b);
  return rest != 0 && (a < 0) != (b < 0) ? rest + b : rest;
}

static inline long floor_div(long a, long b) { return (a - modulo(a, b)) / b; }

static inline long with_sign(long a, long b) { return b < 0 ? -labs(a) : labs(a); }

static inline long power_integer(long base, long exponent) {
  unsigned long result = 1, factor = base;
  if (exponent < 0 && labs(base) != 1) return 0;
  for (long rest = labs(exponent); rest > 0; rest /= 2, factor *= factor)
    if (rest % 2) result *= factor;
  return result;
}

static inline double squared(double x) { return x * x; }

static inline double power_double(double base, long exponent) {
  double result = 1;
  for (long rest = labs(exponent); rest > 0; rest /= 2, base *= base)
    if (rest % 2) result *= base;
  return exponent < 0 ? 1 / result : result;
}

static inline float power_float(float base, long exponent) {
  float result = 1;
  for (long rest = labs(exponent); rest > 0; rest /= 2, base *= base)
    if (rest % 2) result *= base;
  return exponent < 0 ? 1 / result : result;
}

static inline long trip_count(long first, long last, long step) {
  return step == 0 ? 0 : max(0, floor_div(last - first, step) + 1);
}

/* The first of first, first + step, ... that has reached a limit. */
static inline long skip_to(long limit, long first, long step) {
  return first + step * max(0, -floor_div(first - limit, step));
}

/* An axis of the grid of ranks. Positions from 0 are dealt out along it in blocks, round and round. */
typedef struct { int size, stride; long block; } Axis;

static inline int coordinate_of(int some_rank, Axis axis) { return some_rank / axis.stride % axis.size; }

static inline int coordinate_at(Axis axis, long position) { return modulo(floor_div(position, axis.block), axis.size); }

/* Whether a position is dealt to this rank. */
static inline int mine(Axis axis, long position) { return coordinate_at(axis, position) == coordinate_of(rank, axis); }

/* How far a position lies before the next block of this rank. Inside such a block it is not positive. */
static inline long to_my_block(Axis axis, long position) {
  long past = modulo(position - coordinate_of(rank, axis) * axis.block, axis.size * axis.block);
  return past < axis.block ? -past : axis.size * axis.block - past;
}

/* Where a position is kept, if the first `width` of every `round` positions are. */
static inline long cyclic_slot(unsigned long position, long round, long width) {
  return position / round * width + position % round;
}

/* The rank with the greatest value, and of those the least place. */
static int rank_with_best(long double value, long double place) {
  static long double all[RANKS][2];
  long double own[2] = {value, place};
  int best = 0;
  MPI_Allgather(own, 2, MPI_LONG_DOUBLE, all, 2, MPI_LONG_DOUBLE, MPI_COMM_WORLD);
  for (int other = 1; other < RANKS; other++)
    if (all[other][0] > all[best][0] || (all[other][0] == all[best][0] && all[other][1] < all[best][1])) best = other;
  return best;
}

/* A variable is copied for MPI, so that it can otherwise stay in a register. */
#define BROADCAST(type, variable, root) \
  do { \
    type value_ = variable; \
    MPI_Bcast(&value_, sizeof value_, MPI_BYTE, root, MPI_COMM_WORLD); \
    variable = value_; \
  } while (0)

/* Applies MPI_Allreduce or MPI_Exscan to a variable. */
#define REDUCE(collective, type, variable, mpi_type, operation) \
  do { \
    type value_ = variable; \
    collective(MPI_IN_PLACE, &value_, 1, mpi_type, operation, MPI_COMM_WORLD); \
    variable = value_; \
  } while (0)

/* The ranks at one coordinate of an axis. */
typedef struct { Axis axis; int coordinate; } Pin;

/* A list of pins, which ends with an empty one: the ranks that satisfy them all. */
#define RANKS_AT(...) (const Pin[]){__VA_ARGS__, {{0, 0, 0}, 0}}

#define ALL_RANKS (const Pin[]){{{0, 0, 0}, 0}}

static int is_among(int some_rank, const Pin *pins) {
  while (pins->axis.size && coordinate_of(some_rank, pins->axis) == pins->coordinate) pins++;
  return !pins->axis.size;
}

/* Rank 0 talks to the outside world, and hands a result to the ranks in any of some lists. These messages have tag 0. */
static void hand_out(void *result, int bytes, int count, const Pin *const *lists) {
  for (int other = max(rank, 1); other < (rank == 0 ? RANKS : rank + 1); other++) {
    int wants = 0;
    for (int i = 0; i < count; i++) wants |= is_among(other, lists[i]);
    if (wants && rank == 0) MPI_Send(result, bytes, MPI_BYTE, other, 0, MPI_COMM_WORLD);
    if (wants && rank != 0) MPI_Recv(result, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
}

#define HAND_OUT(type, variable, count, ...) \
  do { \
    type value_ = variable; \
    hand_out(&value_, sizeof value_, count, (const Pin *[]){__VA_ARGS__}); \
    variable = value_; \
  } while (0)

static const char *hand_out_text(const char *text, int count, const Pin *const *lists) {
  int bytes = rank == 0 ? strlen(text) + 1 : 1;
  hand_out(&bytes, sizeof bytes, count, lists);
  char *copy = rank == 0 ? (char *)text : checked(calloc(bytes, 1));
  hand_out(copy, bytes, count, lists);
  return copy;
}
