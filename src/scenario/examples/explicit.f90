! Explicit hydrodynamics on a moving mesh, in the manner of Livermore loop 18: three nests, many shifts.
program explicit
  implicit none
  integer, parameter :: n = 64, steps = 2
  real(8), parameter :: dt = 0.01d0
  real(8), dimension(n, n) :: p, q, mass, r, z, u, v, fi, fj
  integer :: i, j, t
  forall (i = 1:n, j = 1:n)
    p(i, j) = 1 + mod(i + 2 * j, 5) * 0.1d0
    q(i, j) = mod(i * j, 3) * 0.05d0
    mass(i, j) = 2 + mod(i + j, 4)
    r(i, j) = i + 0.1d0 * mod(j, 3)
    z(i, j) = j + 0.1d0 * mod(i, 4)
  end forall
  u = 0; v = 0; fi = 0; fj = 0
  do t = 1, steps
    do j = 2, n - 1  ! forces on the cells' faces
      do i = 2, n - 1
        fi(i,j) = (p(i-1,j+1) + q(i-1,j+1) - p(i-1,j) - q(i-1,j)) &
                * (r(i,j) + r(i-1,j)) / (mass(i-1,j) + mass(i-1,j+1))
        fj(i,j) = (p(i-1,j) + q(i-1,j) - p(i,j) - q(i,j)) &
                * (r(i,j) + r(i,j-1)) / (mass(i,j) + mass(i-1,j))
      end do
    end do
    do j = 2, n - 1  ! velocities
      do i = 2, n - 1
        u(i,j) = u(i,j) + dt * (fi(i,j) * (z(i,j) - z(i+1,j)) &
                            - fi(i-1,j) * (z(i,j) - z(i-1,j)) &
                            - fj(i,j)   * (z(i,j) - z(i,j-1)) &
                            + fj(i,j+1) * (z(i,j) - z(i,j+1)))
        v(i,j) = v(i,j) + dt * (fi(i,j) * (r(i,j) - r(i+1,j)) &
                            - fi(i-1,j) * (r(i,j) - r(i-1,j)) &
                            - fj(i,j)   * (r(i,j) - r(i,j-1)) &
                            + fj(i,j+1) * (r(i,j) - r(i,j+1)))
      end do
    end do
    do j = 2, n - 1  ! positions
      do i = 2, n - 1
        r(i,j) = r(i,j) + dt * u(i,j)
        z(i,j) = z(i,j) + dt * v(i,j)
      end do
    end do
  end do
  print '(3es22.13)', u(n / 2, n / 2), v(n / 4, n / 2 + 1), r(n - 1, n - 1)
end program explicit
