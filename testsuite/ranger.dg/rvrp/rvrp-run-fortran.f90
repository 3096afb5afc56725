! Tables that start below or above 0, floored remainders, absent arguments and shared storage.
! { dg-do run }
! { dg-options "-O2" }
! { dg-verify }
module tables
  implicit none
  integer, parameter :: line(-2:3) = [90, 8, 7, 1, 2, 30]
  integer, parameter :: square(2, 2:3) = reshape([1, 2, 3, 40], [2, 2])
  integer, private :: level = 3
contains
  subroutine set_level(k)
    integer, value :: k
    level = modulo(k, -5)
  end subroutine

  integer function look(i, extra)
    integer, value :: i
    integer, optional :: extra
    look = 0
    if (i < 0) then
      if (line(i) > 50) look = 1
    end if
    if (square(1 + iand(i, 1), 3) > 3) look = look + 2
    if (level < 0) look = look + 4
    if (present(extra)) look = look + extra
  end function
end module

program fortran
  use tables
  implicit none
  integer, volatile :: one = 1
  integer :: whole
  integer(1) :: bytes(4)
  equivalence (whole, bytes)
  if (look(-2 * one) /= 1) stop 1
  call set_level(one)
  if (look(one, 8) /= 14) stop 2
  bytes = 0
  whole = -one
  if (bytes(one + 1) >= 0) stop 3
end program
