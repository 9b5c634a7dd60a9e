! Derived types: nested, in arrays, with allocatable components and defaults, as arguments and in assignments.
module shapes
  implicit none
  private
  integer, parameter :: dp = kind(1d0), dims = 2
  type, public :: point
    real(dp) :: x = 0.5_dp, y = -1
  end type point
  type, public :: particle
    type(point) :: at
    real(dp) :: v(0:dims - 1)
    integer :: id = 7
  end type
  type, public :: field
    character(4) :: name = 'u'
    integer :: nx, ny
    real(dp), allocatable :: data(:, :)
  end type
  type(point), parameter, public :: corner = point(3, 4)
  public :: make, swap, push
contains
  subroutine make(f, nx, ny)
    type(field), intent(out) :: f
    integer, intent(in) :: nx, ny
    f%nx = nx; f%ny = ny
    allocate (f%data(0:nx + 1, 0:ny + 1))
    f%data = 0; f%data(0, :) = 8
  end subroutine
  subroutine swap(a, b)
    type(field), intent(inout) :: a, b
    real(dp), allocatable :: held(:, :)
    call move_alloc(a%data, held); call move_alloc(b%data, a%data); call move_alloc(held, b%data)
  end subroutine
  subroutine push(p, by)
    type(particle) :: p(:)
    type(point), optional :: by
    integer :: i
    do i = 1, size(p)
      p(i)%at%x = p(i)%at%x + sum(p(i)%v)
      if (present(by)) p(i)%at%y = by%y
    end do
  end subroutine
end module

program records
  use shapes
  implicit none
  type(field) :: now, old, none
  type(particle), allocatable :: p(:)
  type(particle) :: q(2)
  type(point) :: a
  integer :: i, t
  call make(now, 3, 2)
  old = now
  do t = 1, 3
    associate (nx => now%nx, ny => now%ny, u => now%data)
      u(1:nx, 1:ny) = (old%data(0:nx - 1, 1:ny) + old%data(2:nx + 1, 1:ny)) / 2
    end associate
    call swap(now, old)
  end do
  print '(a, 5f6.2, 2i2)', old%name(1:2), old%data(:, 1), lbound(old%data)
  old = none
  allocate (p(3))
  forall (i=1:3) p(i)%v(0) = i
  p%v(1) = 10
  call push(p); call push(p(2:3), point(y=2, x=1))
  q = p(2:3); q(2)%at = corner; p(1) = q(2)
  a = point(a%y, a%x)
  print '(5(4f6.1, i2, /))', p(1), p(2), q(1)
  print '(8f6.1)', p%at%x, q(2)%v, a
  print *, allocated(old%data), allocated(p), size(q), p%id
  deallocate (p)
end program
