! Modules, array syntax, WHERE, FORALL, pointers and the array intrinsics.
module kinds
 use iso_fortran_env, only: real64
 implicit none
 private
 integer, parameter, public :: dp = real64, sp = selected_real_kind(6, 30), dims(2) = [3, 4]
 real(dp), parameter, public :: pi = 4 * atan(1.0_dp)
 character(*), parameter, public :: title = 'grid' // ' test', f = trim(title) // '!'
end module
module ops
 use kinds, wp => dp
 implicit none
 integer :: calls = 0
 real(wp), allocatable :: g(:,:)
 interface swap
   module procedure swapi, swapr
 end interface
contains
 subroutine swapi(a, b); integer :: a, b, t; t = a; a = b; b = t; end subroutine
 subroutine swapr(a, b); real(wp) :: a(:), b(:), t(size(a)); t = a; a = b; b = t; end subroutine
 elemental real(wp) function sq(x); real(wp), intent(in) :: x; sq = x * x; end function
 function outer(a, b) result(c)
  real(wp), intent(in) :: a(:), b(:); real(wp) :: c(size(a), size(b))
  c = spread(a, 2, size(b)) * spread(b, 1, size(a)); calls = calls + 1
 end function
 subroutine scale(a, by, shift)
  real(wp), intent(inout) :: a(0:,:); real(wp), optional :: by, shift
  if (present(by)) a = a * by
  if (present(shift)) a(0,:) = a(0,:) + shift
  print *, lbound(a), ubound(a)
 end subroutine
 subroutine make(a, n); real(wp), allocatable, intent(out) :: a(:); integer :: n; allocate(a(-1:n)); a = 2; end subroutine
 real(wp) function integrate(f, n)
  interface
    function f(x); import; real(wp) :: f, x; end function
  end interface
  integer :: n, i
  integrate = sum([(f(real(i,wp)), i = 1, n)])
 end function
 function cube(x); real(wp) :: cube, x; cube = x**3; end function
end module
program p
 use ops
 implicit none
 real(wp) :: a(dims(1), dims(2)), b(4,3), v(10), w(0:9)
 real(wp), allocatable :: u(:), x(:)
 real(wp), target :: t1(5), t2(5)
 real(wp), pointer :: p1(:), p2(:), p3(:)
 integer :: i, j, k(5) = [3,1,5,2,4], m(2,3)
 character(len=8) :: s
 a = reshape([(real(i,wp), i=1,12)], shape(a)); b = transpose(a)
 print '(4f8.1)', matmul(a, b), matmul(a, b(:,1)), matmul(a(:,1), a)
 print *, sum(a, dim=1), maxval(a, 2), minval(a, a > 4), product(k), count(a > 3), any(a < 0), all(a > 0, 1)
 print *, maxloc(a), minloc(k), maxloc(k, 1), maxloc(a, dim=2), dot_product(k, k), real(norm2(a)), findloc(k, 5)
 v = [(i*i, i=1,10)]; w = v
 v(2:) = v(:9); print *, int(v)
 v = v(10:1:-1); v(2:10:2) = v(1:9:2); v = v / v(1); print '(10f6.2)', v
 v(k) = w(0:4); k = k(k); print *, k, nint(v(k))
 k(k) = [1,2,3,4,5]; print *, k
 print *, cshift(k, 2), eoshift(k, -1, 9), int(cshift(a, [1,2,-1], 2))
 where (w > 20)
  w = -w
 elsewhere (w > 3)
  w = 0
  v = 7
 elsewhere
  w = w + 100
 end where
 print *, int(w), int(v)
 forall (i = 2:9, w(i) < 0) w(i) = w(i-1) + w(i-2)
 forall (i = 1:3)
  a(i, :) = a(4-i, :)
  forall (j = 1:i) b(j, i) = a(i, j)
 end forall
 forall (i = 1:10, v(i) > 5)
  v(i) = 0
  w(i-1) = i
 end forall
 print *, int(w), int(a), int(b)
 do concurrent (i = 1:2, j = 1:3, i /= j); m(i,j) = i + j; end do
 m(1,1) = 0; m(2,2) = 0; print *, m
 call swap(i, j); call swap(v(1:3), w(7:9)); print *, sq(v(1:3)), sq(2.0_wp), pi, title, f, len(title)
 g = outer(v(1:2), w(0:2)); print *, g, shape(g), calls
 call scale(a(1:3:2, :), shift=1.0_wp); call scale(a, 2.0_wp); print *, int(a)
 call make(u, 2); print *, lbound(u), size(u), allocated(u), allocated(x)
 u = [u, 5.0_wp]; x = u(2:3); print *, u, lbound(u), x
 call move_alloc(u, x); print *, allocated(u), size(x)
 print *, integrate(cube, 3)
 t1 = 1; t2 = 2; p1 => t1; p2 => t2
 do i = 1, 3
   p2(2:4) = p1(1:3) + p1(3:5); p3 => p1; p1 => p2; p2 => p3
 end do
 print *, p1, associated(p1, t2)
 outerloop: do i = 1, 5
  do j = 1, 5
   if (j > i) cycle outerloop
   if (i * j > 11) exit outerloop
   select case (i * j)
   case (1, 3); write(*, '(a)', advance='no') 'a'
   case default; write(*, '(a)', advance='no') 'c'
   case (4:8); write(*, '(a)', advance='no') 'b'
   end select
  end do
 end do outerloop
 print *, i, j
 block
  integer :: q(dims(1)); q = 4; print *, q
 end block
 associate (row => a(2,:), e => a(1,1), y => 2 * i); row = y; e = -1; end associate
 print *, int(a), merge(1, 2, k > 2), mod(-7, 3), modulo(-7, 3), sign(2, -1), ishft(-1, -28), ibits(255,2,3), 2**10, 2.0**(-2)
 s = 'abc'; s(5:6) = 'xyz'; print *, s, index(s, 'x'), adjustr(s), s == 'abc xy', repeat('-', 3), achar(iachar(s(1:1)) + 1), scan(s,'cx',.true.)
 call row(a(2,:), 4); call row(a(1,2), 3); call row(2*v, 2)
 print *, pack(k, k > 2), sum(pack(k, k>2)), [((i*j, i=1,2), j=1,2)]
 print *, reshape(k(1:4), [2,2], order=[2,1]), huge(1), epsilon(1.0), kind(1d0), floor(-1.5), ceiling(1.2), aint(2.7), anint(-2.5)
 i = 0
 do while (next() < 3); end do
 print *, i
contains
 integer function next(); i = i + 1; next = i; end function
 subroutine row(r, n); integer :: n; real(wp) :: r(n); print *, r; end subroutine
end program
