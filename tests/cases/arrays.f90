! Many kinds of array statement, for timing a compiler under capture.
program p
  implicit none
  type t
    real, allocatable :: a(:,:)
    character(len=:), allocatable :: s
  end type
  type(t) :: x, y
  real :: m(8,8), v(8)
  integer :: i
  allocate(x%a(8,8)); x%s = "héllo"
  call random_number(m); v = sum(m, dim=1)
  x%a = matmul(m, transpose(m)) + spread(v,1,8)
  y = x
  where (m > 0.5) m = cshift(m, 1)
  forall (i=1:8) v(i) = v(9-i)
  !$omp parallel do
  do i = 1, 8
    m(:,i) = m(8:1:-1,i) * 2
  end do
  do concurrent (i=1:8)
    v(i) = i
  end do
  print *, y%s // "x", maxval(y%a), f(v(1:8:2)+1)
contains
  function f(a) result(r)
    real, intent(in) :: a(:)
    real :: r(size(a))
    r = a(size(a):1:-1)
  end function
end
