! A product of square matrices: each tile of c needs a band of a and a band of b.
program multiply
  implicit none
  integer, parameter :: n = 48
  real(8) :: a(n, n), b(n, n), c(n, n)
  integer :: i, j, k
  forall (i = 1:n, j = 1:n)
    a(i, j) = mod(i + 2 * j, 9) - 4
    b(i, j) = mod(3 * i + j, 5) * 0.5d0
  end forall
  c = 0
!$pragma scop
  do j = 1, n
    do k = 1, n
      do i = 1, n
        c(i, j) = c(i, j) + a(i, k) * b(k, j)
      end do
    end do
  end do
!$pragma endscop
  print '(2es22.13)', c(n, n), c(n / 2, 2)
end program multiply
