! Shallow water on a staggered grid, in a closed basin: fluxes first, then velocities and depth.
program shallow
  implicit none
  integer, parameter :: n = 64, steps = 3
  real(8), parameter :: c = 0.02d0, g = 9.81d0
  real(8), dimension(n, n) :: u, v, h, fu, fv, spin, head
  integer :: i, j, t
  forall (i = 1:n, j = 1:n) h(i, j) = 2 + mod(i * i + 3 * j, 7) * 0.05d0
  u = 0; v = 0; fu = 0; fv = 0; spin = 0; head = 0
  do t = 1, steps
    do j = 1, n - 1
      do i = 1, n - 1
        fu(i+1,j) = (h(i+1,j) + h(i,j)) * u(i+1,j) / 2
        fv(i,j+1) = (h(i,j+1) + h(i,j)) * v(i,j+1) / 2
        spin(i+1,j+1) = (v(i+1,j+1) - v(i,j+1) - u(i+1,j+1) + u(i+1,j)) &
                      / (h(i,j) + h(i+1,j) + h(i,j+1) + h(i+1,j+1))
        head(i,j) = g * h(i,j) + (u(i,j)**2 + u(i+1,j)**2 &
                                + v(i,j)**2 + v(i,j+1)**2) / 4
      end do
    end do
    do j = 2, n - 1
      do i = 2, n - 1
        u(i,j) = u(i,j) - c * (head(i,j) - head(i-1,j)) &
               + c * (spin(i,j) + spin(i,j+1)) * (fv(i,j) + fv(i-1,j+1))
        v(i,j) = v(i,j) - c * (head(i,j) - head(i,j-1)) &
               - c * (spin(i,j) + spin(i+1,j)) * (fu(i,j) + fu(i+1,j-1))
        h(i,j) = h(i,j) - c * (fu(i+1,j) - fu(i,j) + fv(i,j+1) - fv(i,j))
      end do
    end do
  end do
  print '(3es22.13)', h(n / 2, n / 2), u(n / 4 + 1, n / 2), v(n - 2, n / 2 + 1)
end program shallow
