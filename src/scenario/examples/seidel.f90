! Nine-point Gauss-Seidel: a(i+1,j-1) is already new, so the strips must lean.
program seidel
  implicit none
  integer, parameter :: n = 128, steps = 2
  real(8) :: a(n, n)
  integer :: i, j, t
  forall (i = 1:n, j = 1:n) a(i, j) = mod(i * i + 3 * j, 17)
  do t = 1, steps
    do j = 2, n - 1
      do i = 2, n - 1
        a(i, j) = (a(i-1,j-1) + a(i,j-1) + a(i+1,j-1) &
                 + a(i-1,j)   + a(i,j)   + a(i+1,j)   &
                 + a(i-1,j+1) + a(i,j+1) + a(i+1,j+1)) / 9
      end do
    end do
  end do
  print '(2es22.13)', a(n - 1, n - 1), a(n / 2, n / 2)
end program seidel
