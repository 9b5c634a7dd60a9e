! Two grids of a multigrid cycle. ALIGN puts each coarse point beside its fine one.
program coarsen
  implicit none
  integer, parameter :: m = 32, n = 2 * m + 1, steps = 3
  real(8) :: fine(n, n), coarse(m, m)
  integer :: i, j, t
!HPF$ ALIGN coarse(i, j) WITH fine(2*i, 2*j)
!HPF$ DISTRIBUTE fine(BLOCK, BLOCK)
  forall (i = 1:n, j = 1:n) fine(i, j) = mod(i * j, 9)
  do t = 1, steps
    do j = 1, m
      do i = 1, m
        coarse(i, j) = (fine(2*i-1, 2*j) &
                      + fine(2*i+1, 2*j) &
                      + fine(2*i, 2*j-1) &
                      + fine(2*i, 2*j+1)) / 4
      end do
    end do
    do j = 1, m
      do i = 1, m
        fine(2*i+1, 2*j) = (fine(2*i+1, 2*j) &
                          + coarse(i, j)) / 2
      end do
    end do
  end do
  print '(2es22.13)', sum(coarse), fine(m + 1, m)
end program coarsen
