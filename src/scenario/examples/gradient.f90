! Conjugate gradients: two global sums a step.
program gradient
  implicit none
  integer, parameter :: n = 4096, steps = 6
  real(8) :: x(0:n+1), r(0:n+1), p(0:n+1), q(0:n+1)
  real(8) :: rr, pq, old
  integer :: i, t
!HPF$ DISTRIBUTE (BLOCK) :: x, r, p, q
  x = 0
  p = 0
  rr = 0
  do i = 1, n
    r(i) = mod(7 * i, 13)
    p(i) = r(i)
    rr = rr + r(i) * r(i)
  end do
  do t = 1, steps
    pq = 0
    do i = 1, n
      q(i) = 2.5d0 * p(i) - p(i - 1) - p(i + 1)
      pq = pq + p(i) * q(i)
    end do
    old = rr
    rr = 0
    do i = 1, n
      x(i) = x(i) + old / pq * p(i)
      r(i) = r(i) - old / pq * q(i)
      rr = rr + r(i) * r(i)
    end do
    p(1:n) = r(1:n) + rr / old * p(1:n)
  end do
  print '(2es22.13)', sqrt(rr), x(n / 2)
end program gradient
