program input
  implicit none
  integer :: n, i, k, status
  real(8) :: scale, x(60), back(3), total
  character(len=12) :: words, label
!HPF$ DISTRIBUTE x(CYCLIC(4))
  read *, n, scale
  read '(a)', words
  do i = 1, n
    x(i) = scale * mod(7 * i, 11)
  end do
  total = sum(x(1:n))
  open (10, file='kept.txt')
  write (10, '(3f8.2, i4)') x(1:3), maxloc(x(1:n), 1)
  rewind (10)
  read (10, '(3f8.2, i4)') back, k
  read (10, *, iostat=status) i
  close (10, status='delete')
  write (label, '(a, i3.3)') 'max', k
  print *, trim(words) // '!', label, back, status < 0, total
end program input
