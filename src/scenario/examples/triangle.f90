! Work that grows with j. Try BLOCK, then CYCLIC.
program triangle
  implicit none
  integer, parameter :: n = 128, steps = 2
  real(8) :: a(n, n), b(n, n), square, root
  integer :: i, j, k, t
!HPF$ DISTRIBUTE (*, CYCLIC(4)) :: a, b
  forall (i = 1:n, j = 1:n) a(i, j) = mod(3*i + j, 11)
  do t = 1, steps
    do j = 2, n
      do i = 1, j
        square = a(i, j)**2 + a(i, j-1)**2
        root = 8
        do k = 1, 8
          root = (root + square / root) / 2
        end do
        b(i, j) = root
      end do
    end do
    do j = 2, n
      a(1:j, j) = b(1:j, j)
    end do
  end do
  print '(2es22.13)', sum(a), a(n / 2, n)
end program triangle
