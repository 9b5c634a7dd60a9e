! Implicit hydrodynamics, in the manner of Livermore loop 23: a relaxation in place, with a weight on each face.
program hydro
  implicit none
  integer, parameter :: n = 128, steps = 2
  real(8), dimension(n, n) :: a, north, south, east, west, source
  real(8) :: goal
  integer :: i, j, t
  forall (i = 1:n, j = 1:n)
    a(i, j) = mod(3 * i + 7 * j, 11)
    north(i, j) = 0.2d0 + mod(i, 3) * 0.01d0
    south(i, j) = 0.2d0 + mod(j, 4) * 0.01d0
    east(i, j) = 0.25d0 - mod(i + j, 5) * 0.01d0
    west(i, j) = 0.25d0 - mod(i * j, 3) * 0.01d0
    source(i, j) = mod(i + j, 2)
  end forall
  do t = 1, steps
    do j = 2, n - 1
      do i = 2, n - 1
        goal = a(i, j+1) * north(i, j) + a(i, j-1) * south(i, j) &
             + a(i+1, j) * east(i, j) + a(i-1, j) * west(i, j) + source(i, j)
        a(i, j) = a(i, j) + 0.175d0 * (goal - a(i, j))
      end do
    end do
  end do
  print '(2es22.13)', a(n - 1, n - 1), a(n / 2, n / 2)
end program hydro
