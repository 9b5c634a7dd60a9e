/* The gallery's wavefront on blocks of columns, as a pipeline of strips whose edges are sent in place. */
#include <mpi.h>
#include <stdio.h>

#define WIDTH (N / RANKS)

static double a[WIDTH + 1][N];

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  int left = rank > 0 ? rank - 1 : MPI_PROC_NULL, right = rank < RANKS - 1 ? rank + 1 : MPI_PROC_NULL;
  for (int j = 1; j <= WIDTH; j++)
    for (int i = 0; i < N; i++) a[j][i] = (5 * (i + 1) + 11 * (rank * WIDTH + j)) % 19;
  for (int step = 0; step < STEPS; step++)
    for (int top = 1; top < N; top += STRIP) {
      int count = top + STRIP <= N ? STRIP : N - top;
      MPI_Recv(&a[0][top], count, MPI_DOUBLE, left, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      for (int j = rank > 0 ? 1 : 2; j <= WIDTH; j++) {
        double above = a[j][top - 1];
        for (int i = top; i < top + count; i++) a[j][i] = above = 0.4 * a[j][i] + 0.3 * (above + a[j - 1][i]);
      }
      MPI_Send(&a[WIDTH][top], count, MPI_DOUBLE, right, 0, MPI_COMM_WORLD);
    }
  if (rank == RANKS - 1) printf("%22.13E\n", a[WIDTH][N - 1]);
  return MPI_Finalize();
}
