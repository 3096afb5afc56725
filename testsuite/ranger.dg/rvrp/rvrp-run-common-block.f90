! Two subroutines lay different variables over one common block, which the link makes local.
! { dg-do run }
! { dg-options "-O2 -flto -fno-inline" }
subroutine set_each(n)
  integer :: n, first, second
  common /shared/ first, second
  first = iand(n, 7)
  second = iand(n, 3)
end subroutine

subroutine set_all(n)
  integer :: n, both(2)
  common /shared/ both
  both(n) = 100 * n
end subroutine

logical function is_large()
  integer :: first, second
  common /shared/ first, second
  is_large = second > 50
end function

program common_block
  logical :: is_large
  integer, volatile :: two = 2
  call set_each(two)
  if (is_large()) stop 1
  call set_all(two)
  if (.not. is_large()) stop 2
end program
