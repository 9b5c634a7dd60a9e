! LU with partial pivoting: find the largest entry of a column, swap two rows, eliminate.
program pivot
  implicit none
  integer, parameter :: n = 48
  real(8) :: a(n, n), largest, held
  integer :: i, j, k, p
  forall (i = 1:n, j = 1:n) a(i, j) = mod(i * i * j + 7 * j * j + 3 * i, 101) - 50
  forall (i = 1:n) a(i, mod(5 * i, n) + 1) = 300
  do k = 1, n - 1
    p = k
    largest = abs(a(k, k))
    do i = k + 1, n
      if (abs(a(i, k)) > largest) then
        largest = abs(a(i, k))
        p = i
      end if
    end do
    do j = 1, n
      held = a(k, j)
      a(k, j) = a(p, j)
      a(p, j) = held
    end do
    do i = k + 1, n
      a(i, k) = a(i, k) / a(k, k)
    end do
    do j = k + 1, n
      do i = k + 1, n
        a(i, j) = a(i, j) - a(i, k) * a(k, j)
      end do
    end do
  end do
  print '(2es22.13)', a(n, n), a(n, n - 1)
end program pivot
