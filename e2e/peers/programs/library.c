#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  int n, rank = atoi(argv[1]), where = 0;
  double scale, max = 0, y0[64], sums[64];
  char word[20], line[80];
  if (scanf("%d %lf %s", &n, &scale, word) != 3) return 1;
  srand(rank);
  for (int i = 0; i < n; i++) y0[i] = scale * (rand() % 100);
  for (int i = 0; i < n; i++)
    if (y0[i] > max) {
      max = y0[i];
      where = i;
    }
  sums[0] = y0[0];
  for (int i = 1; i < n; i++) sums[i] = sums[i - 1] + y0[i];
  FILE *file = fopen("kept.txt", "w");
  fprintf(file, "%s-%03d */ \"??/ %.2f\n", word, where, max);
  fclose(file);
  file = fopen("kept.txt", "r");
  fgets(line, sizeof line, file);
  fclose(file);
  printf("%s%zu %lld %8.1f %c%%\n", line, strlen(line), (long long)sums[n / 2], sums[n - 1], line[1]);
  return 0;
}
