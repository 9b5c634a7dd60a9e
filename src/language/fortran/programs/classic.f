C     Card numbers, tabs, blanks, jumps, COMMON, EQUIVALENCE and DATA.
      PROGRAM OLD                                                       OLD00010
      IMPLICIT REAL*8 (A-H,O-Z)                                         OLD00020
      PARAMETER (N=4, M=N+1)
      REAL*8 D1, IF(3)
      INTEGER DO10I, E1
      CHARACTER*6 NAME, T*3
      LOGICAL*1 Q
      DIMENSION A(N,M), W(20), IV(6)
      COMMON /BLK/ X(4), Y, K // Z
      EQUIVALENCE (A(1,1), W(1)), (W(3), S)
      EXTERNAL HALF
      DATA IV /2*1, 3*2, -7/, NAME /'it''s'/, (IF(I),I=1,3)/1,2,3/
      DATA Q/.TRUE./
      F(U,V) = U*V + Y
      DO10I = 1.5
      DO 10 E1 = 1, N
      D O 10 J = 1, M
      IF (J .EQ. 3) GO TO 10
      A(E1,J) = E1 + 10*J
   10 CONTINUE
	DO 20, I=1,4
	A(I,3) = 0
20	X(I) = I
	1 + 1
      IF (IF(1)) 30, 40, 50
   30 STOP
   40 STOP
   50 I = 0
   60 I = I + 1
      IF (I.LT.3.AND.1.EQ.1) GOTO 60
      GO TO (30, 40, 70), I
      STOP
   70 CALL SHOW(A(1,2), N, NAME)
      CALL SHOW(W, 2, NAME(2:3))
      T = NAME
      WRITE (6, 80) S, F(2D0,3D0), DO10I, IV, T, Q, APPLY(HALF, 3D0)
   80 FORMAT (1X, 2F8.2, I3 /
     &  6I3, 1X, A, L2, 1PD12.4)
      PRINT *, 'A LONG STRING THAT
     & GOES ON', K, ICOUNT(), ICOUNT()
      END
      SUBROUTINE SHOW(V, N, S)
      DOUBLE PRECISION V(1), P, R
      CHARACTER*(*) S
      COMMON /BLK/ P(2,2), R, L
      PRINT *, (V(I), I=1,N), P(2,2), R, LEN(S), S
      L = L + 1
      RETURN
      END
      DOUBLE PRECISION FUNCTION HALF(X)
      DOUBLE PRECISION X
      HALF = X / 2
      END
      REAL*8 FUNCTION APPLY(G, X)
      REAL*8 G, X
      APPLY = G(X)
      END
      FUNCTION ICOUNT()
      SAVE N
      DATA N /0/
      N = N + 1
      ICOUNT = N
      END
      BLOCK DATA
      REAL*8 X, Y
      COMMON /BLK/ X(4), Y, K
      DATA Y, K /0.5D0, 3/
      END
