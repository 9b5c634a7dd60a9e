! Strings as arguments, sections that overlap, reallocation and saved variables.
program more
 character(12) :: s = 'No transpose', m
 character(len=:), allocatable :: d
 character(4) :: names(2)
 integer :: a(3,3), ios, u
 real :: x
 logical :: l(4)
 integer(8) :: big
 real, allocatable :: g(:,:)
 real :: h(0:5,-1:2)
 call t(s); call t('Trans'); call t(s(4:)); print *, s
 do x = 0., 1., .25; print *, x; end do
 d = 'ab'; d = d // 'cd'; print *, d, len(d)
 open(10, file='none', status='old', iostat=ios); print *, ios
 big = 2_8**40 + 1; print *, big * big, mod(big, 7_8), int(big / 1024), real(big)
 a = reshape([(i, i=1,9)], [3,3]); a = transpose(a); print *, a
 a = matmul(a, a); print *, a
 a(:,1) = a(1,:); print *, a
 a(2:3,2:3) = a(2:3,2:3) - spread(a(2:3,1),2,2) * spread(a(1,2:3),1,2); print *, a
 a = cshift(a, 1) + cshift(a, -1, 2); print *, a
 l = [.true., .false., .true., .true.]; print *, count(l), l .eqv. .false., sum(a, mask=a>0), maxval(a(1:0,1))
 h = 1; g = h; print *, lbound(g), ubound(g); g = h(1:2,:); print *, lbound(g), ubound(g)
 allocate(g(2,2), stat=ios); print *, ios /= 0
 names = 'ab'; names(2)(3:) = 'xyz'; print *, names, names == 'ab', up('q')//'|'
 write(m, '(a,i0)') 'n=', 42; print '(a)', trim(m)
 call fill(h(2,0), 3); call fill(h(:,2), 2); call fill(h(1,:), 4); print *, int(h)
 print '(3(i3,1x))', ((i*j, i=1,j), j=1,3); print *, i, j
 print *, fib(6), selected_int_kind(10), nint(2.5), int(-2.7), max(1,2,3), 7/2*2.0, -2**2, 2**(-1), 1.0/3
 call cnt; call cnt
 a = reshape([1,7,7, 2,2,9, 9,0,3], [3,3]); x = 0; h = x / x
 print *, maxloc(a), maxloc(a, back=.true.), minloc(a, 1), maxloc(a, 2, a < 7), maxloc(a, a > 9), maxloc(h), minloc(a(1:0,1))
 print *, findloc(a, 2, back=.true.), findloc(a, 5), findloc(a, 7, 2), count(a > 2, 2), minloc(a(3:1:-1,2), 1)
contains
 subroutine t(c); character c; if (c == 'N') then; print *, 'no'; c = 'n'; else; print *, c; end if; end subroutine
 function up(c) result(r); character(*) :: c; character(len(c)+2) :: r; r = achar(iachar(c)-32); end function
 subroutine fill(v, n); real v(*); v(1:n) = n; end subroutine
 recursive integer function fib(n) result(f); if (n < 2) then; f = n; else; f = fib(n-1) + fib(n-2); end if; end function
 subroutine cnt; integer :: k = 0, w(2) = 0; k = k + 1; w = w + k; print *, k, w; end subroutine
end
