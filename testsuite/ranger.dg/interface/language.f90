! The plugin loads in f951 and folds there.
! { dg-do run }
! { dg-options "-O2 -fno-inline -fno-ipa-cp -fno-ipa-vrp" }
! { dg-needs-plugin }
program spans
  implicit none
  integer, volatile :: one = 1
  if (span(one, one + 1, one + 2) /= 2) stop 1
  if (span(one, one, one) /= 0) stop 2
contains
  integer function span(low, middle, high)
    integer, value :: low, middle, high
    span = 0
    if (low >= middle) return
    if (middle >= high) return
    if (int(high, 8) - low < 2) call link_error
    span = high - low
  end function
end program
