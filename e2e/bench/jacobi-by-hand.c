/* The gallery's Jacobi on blocks of columns. Columns are sent in place, while the interior is computed. */
#include <mpi.h>
#include <stdio.h>

#define WIDTH (N / RANKS)

static double a[WIDTH + 2][N], b[WIDTH + 2][N];

static inline void relax(int from, int to) {
  for (int j = from; j <= to; j++)
    for (int i = 1; i < N - 1; i++) b[j][i] = (a[j][i - 1] + a[j][i + 1] + a[j - 1][i] + a[j + 1][i]) / 4;
}

int main(int argc, char **argv) {
  int rank;
  MPI_Request requests[4];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  int left = rank > 0 ? rank - 1 : MPI_PROC_NULL, right = rank < RANKS - 1 ? rank + 1 : MPI_PROC_NULL;
  int first = rank > 0 ? 1 : 2, last = rank < RANKS - 1 ? WIDTH : WIDTH - 1;
  for (int j = 1; j <= WIDTH; j++)
    for (int i = 0; i < N; i++) a[j][i] = ((i + 1) * 7 + (rank * WIDTH + j) * 13) % 23 / 23.0;
  for (int step = 0; step < STEPS; step++) {
    MPI_Irecv(a[0], N, MPI_DOUBLE, left, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(a[WIDTH + 1], N, MPI_DOUBLE, right, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Isend(a[1], N, MPI_DOUBLE, left, 0, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(a[WIDTH], N, MPI_DOUBLE, right, 0, MPI_COMM_WORLD, &requests[3]);
    relax(2, WIDTH - 1);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    relax(first, 1);
    relax(WIDTH, last);
    for (int j = first; j <= last; j++)
      for (int i = 1; i < N - 1; i++) a[j][i] = b[j][i];
  }
  double own = 0, total;
  for (int j = 1; j <= WIDTH; j++)
    for (int i = 0; i < N; i++) own += a[j][i];
  MPI_Reduce(&own, &total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0) printf("%22.13E\n", total);
  return MPI_Finalize();
}
