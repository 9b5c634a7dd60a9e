! Edit descriptors, list-directed transfer, internal files and external files.
program f
 implicit none
 real :: z, r(14); real(8) :: d(14); integer :: i, k, ios
 character(20) :: s; character(len=5) :: w(3) = ['one  ','two  ','three']
 logical :: l
 z = 0
 d = [0d0, 1d0, -1.5d0, 0.1d0, 0.099999999999d0, 1d-5, 123456.789d0, 1d9, 999999999.9d0, 1d16, 1d17, -2.5d-30, 0.5d0, 999.9996d0]
 r = d
 do i = 1, 14
  print *, r(i), d(i)
  print '(f0.2,1x,f8.3,f5.0,f4.2,e12.4,es12.3,en14.3,d12.3,g12.4,g14.5e3,1x,g0,1x,g0)', (d(i), k=1,11), r(i)
  print '(1p,e12.4,g12.4,f14.2,-1p,e12.4,0p,e9.4,sp,es10.2e1,f7.1,ss,1x,g0.4,1x,f0.0,1x,es0.3,1x,e0.3)', (d(i), k=1,11)
 end do
 print *, 1/z, -1/z, z/z, 1d0/z, -z, 1d300, 1d-300, huge(z), tiny(z)
 print '(f10.2,f8.2,f5.1,f3.1,f2.1,1x,f0.1,e12.3,g12.3,1x,g0)', (1/z,k=1,9), (-1/z,k=1,9), (z/z,k=1,9)
 print '(e12.3,es12.3,f6.2)', 1d200, 1d-200, -0.001
 print *, 1, 2_8, 3_2, 4_1, .true., 'a', 'b', 1, 'c', 1.0, 'd', .false., 'e'
 print *
 print *, ''
 print '(i5,i0,i5.3,i2,z8,o5,b8.8,l3,l1,a,a2,a6,i3.0)', 1, -22, 3, 444, -1, 8, 5, .true., .false., 'abc','abc','abc',0
 print '(a,2(i2,1x),(f4.1))', 'x', 1, 2, 3., 4., 5.
 print '(3i3)', [(i, i=1,7)]
 print '(i2,", ",i2,:,", ",i2)', 1, 2
 print '(t10,a,tl5,a,tr2,a,t1,a,5x)', 'a','b','c','d'
 print '(a//a,2/)', 'a','b'
 print '(*(i2,:,","))', 1,2,3
 write(*,'(a,2x)',advance='no') 'p'
 write(*,'(f0.2,1x)',advance='no') 1.5
 write(*,*)
 write(*,'(f0.2,1x)',advance='no') 1.5
 write(*,*) 3
 write(*,'(a,$)') 'q'
 write(*,'(a,t6,a)',advance='no') 'q','r'
 write(*,'(t3,a)') 'r'
 write(s,'(i4.4,a)') 12, '.dat'; print *, s, len_trim(s), trim(s)//'|', w
 write(s,*) 12; print *, s
 s = '12 3.5,T'; read(s,*) i, z, l; print *, i, z, l
 read(s,'(i1,f3.1)') i, z; print *, i, z
 s = 'x'; read(s,*,iostat=ios) i; print *, ios
 s = ''; read(s,*,iostat=ios) i; print *, ios
 open(10,file='q.dat'); write(10,*) 1,2; write(10,'(a)') 'hello there'; write(10,*) '2*7 ,, 4/'; rewind 10
 read(10,*) i; read(10,'(a)') s; r(1:5) = -1; read(10,*) r(1:5); print *, i, s, r(1:5)
 read(10,*,end=9) i
 print *, 'no'
9 close(10, status='delete'); inquire(file='q.dat', exist=l); print *, l
 open(newunit=k,file='u',form='unformatted'); write(k) d(1:3), 5; rewind(k); read(k) d(4:6), i; print *, d(4:6), i
 print 20, 5
20 format(5Hab cd, i3, 'it''s', 1x, "x")
 print *, rand(), rand(), irand(); call srand(7); print *, rand()
 print '(g12.4,g5.1,g8.2,g0,g0)', 5, .true., 'ab', 12, 'x'
 write(*,'(a)',advance='no') 'end'
end
