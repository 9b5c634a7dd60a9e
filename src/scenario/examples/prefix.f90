! A running total: it looks serial, but each rank needs only the sum of the ranks before it.
program prefix
  implicit none
  integer, parameter :: n = 65536
  real(8) :: x(n), total(n)
  integer :: i
  forall (i = 1:n) x(i) = mod(7 * i, 19) * 0.25d0
  total(1) = x(1)
  do i = 2, n
    total(i) = total(i - 1) + x(i)
  end do
  print '(2es22.13)', total(n), total(n / 2 + 1)
end program prefix
