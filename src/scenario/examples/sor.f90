! Successive over-relaxation in place: each point needs the new values to its west and south.
program sor
  implicit none
  integer, parameter :: n = 128, steps = 3
  real(8), parameter :: omega = 1.5d0
  real(8) :: a(n, n)
  integer :: i, j, t
  forall (i = 1:n, j = 1:n) a(i, j) = mod(5 * i + j * j, 13)
  do t = 1, steps
    do j = 2, n - 1
      do i = 2, n - 1
        a(i, j) = (1 - omega) * a(i, j) &
                + omega * (a(i-1, j) + a(i+1, j) &
                         + a(i, j-1) + a(i, j+1)) / 4
      end do
    end do
  end do
  print '(2es22.13)', a(n - 1, n - 1), a(n / 2, n / 2)
end program sor
