! Gauss-Seidel relaxation: a(i-1, j) and a(i, j-1) are already this sweep's.
program gauss
  implicit none
  integer, parameter :: n = 64, steps = 2
  real(8) :: a(n, n)
  integer :: i, j, t
!HPF$ DISTRIBUTE a(*, BLOCK)
  forall (i = 1:n, j = 1:n) a(i, j) = mod(5 * i + j * j, 13)
  do t = 1, steps
    do j = 2, n - 1
      do i = 2, n - 1
        a(i, j) = (a(i-1, j) + a(i+1, j) &
                 + a(i, j-1) + a(i, j+1)) / 4
      end do
    end do
  end do
  print '(2es22.13)', sum(a), a(n / 2, n / 2)
end program gauss
