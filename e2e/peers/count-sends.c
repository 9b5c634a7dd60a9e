/* Reports each message of the measured region through MPI's profiling interface, and each rank's peak memory. */
#include <mpi.h>
#include <stdio.h>
#include <sys/resource.h>

static int is_measured = 1;
static long messages[64], bytes[64];

int MPI_Pcontrol(const int level, ...) {
  is_measured = level;
  return MPI_SUCCESS;
}

int MPI_Isend(const void *data, int count, MPI_Datatype type, int target, int tag, MPI_Comm comm, MPI_Request *request) {
  int size;
  PMPI_Type_size(type, &size);
  messages[target] += is_measured;
  bytes[target] += is_measured * count * size;
  return PMPI_Issend(data, count, type, target, tag, comm, request); /* No buffering may hide a deadlock. */
}

int MPI_Finalize(void) {
  int rank;
  struct rusage usage;
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int target = 0; target < 64; target++)
    if (messages[target]) fprintf(stderr, "sent %d>%d: %ld, %ld B\n", rank, target, messages[target], bytes[target]);
  getrusage(RUSAGE_SELF, &usage);
  fprintf(stderr, "peak %ld KiB\n", usage.ru_maxrss);
  return PMPI_Finalize();
}
