/* Reports the seconds between MPI_Init and MPI_Finalize, on the clock and on the processor, without the start-up. */
#include <mpi.h>
#include <stdio.h>
#include <time.h>

static double started;
static clock_t ticks;

int MPI_Init(int *argc, char ***argv) {
  int status = PMPI_Init(argc, argv);
  PMPI_Barrier(MPI_COMM_WORLD);
  started = PMPI_Wtime();
  ticks = clock();
  return status;
}

int MPI_Finalize(void) {
  fprintf(stderr, "took %f %f\n", PMPI_Wtime() - started, (double)(clock() - ticks) / CLOCKS_PER_SEC);
  return PMPI_Finalize();
}
