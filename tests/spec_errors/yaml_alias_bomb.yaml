opgen: 1
dialect: toy
sets:
  A: &A [i1, i1, i1, i1, i1, i1, i1, i1, i1]
  B: &B [*A, *A, *A, *A, *A, *A, *A, *A, *A]
  C: &C [*B, *B, *B, *B, *B, *B, *B, *B, *B]
  D: &D [*C, *C, *C, *C, *C, *C, *C, *C, *C]
  E: &E [*D, *D, *D, *D, *D, *D, *D, *D, *D]
  F: &F [*E, *E, *E, *E, *E, *E, *E, *E, *E]
  G: &G [*F, *F, *F, *F, *F, *F, *F, *F, *F]

# 9:14: YAML aliases add more than 200000 items
