//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// NEXT_JOB points R10 at the job's state and R11 at its transform's plan.
#define NEXT_JOB \
	MOVL  Job_State(BX), R10 \
	MOVL  Job_Transform(BX), R11 \
	IMULQ Shuffler_inStride(AX), R10 \
	IMULQ Shuffler_planStride(AX), R11 \
	ADDQ  SI, R10 \
	ADDQ  R8, R11 \
	ADDQ  $Job__size, BX

// func shuffleAVX2(s *Shuffler, dst, src []byte, jobs []Job)
TEXT ·shuffleAVX2(SB), NOSPLIT, $0-80
	MOVQ s+0(FP), AX
	MOVQ dst_base+8(FP), DI
	MOVQ src_base+32(FP), SI
	MOVQ jobs_base+56(FP), BX
	MOVQ jobs_len+64(FP), CX
	MOVQ Shuffler_plan(AX), R8
	MOVQ Shuffler_lanes(AX), R9
	MOVQ Shuffler_valueLanes(AX), R14

	// Adding Y14 with saturation sets the top bit of any byte past a lane.
	MOVL         $0x70, DX
	VMOVD        DX, X14
	VPBROADCASTB X14, Y14
	MOVL         $const_laneBytes, DX
	VMOVD        DX, X15
	VPBROADCASTB X15, Y15

job:
	NEXT_JOB
	MOVQ Shuffler_outStride(AX), R12

vector:
	VBROADCASTI128 (R10), Y0
	VPSHUFB        (R11), Y0, Y0
	ADDQ           $const_vectorBytes, R11
	MOVQ           R9, DX
	DECQ           DX
	JZ             gathered
	MOVQ           R10, R13

lane:
	ADDQ           $const_laneBytes, R13
	VBROADCASTI128 (R13), Y1
	VPSHUFB        (R11), Y1, Y1
	VPOR           Y1, Y0, Y0
	ADDQ           $const_vectorBytes, R11
	DECQ           DX
	JNZ            lane

gathered:
	MOVQ    R14, DX
	TESTQ   DX, DX
	JZ      store
	VMOVDQA Y0, Y2
	VPXOR   Y0, Y0, Y0

relabel:
	VBROADCASTI128 (R11), Y1
	VPADDUSB       Y14, Y2, Y3
	VPSHUFB        Y3, Y1, Y1
	VPOR           Y1, Y0, Y0
	VPSUBB         Y15, Y2, Y2
	ADDQ           $const_laneBytes, R11
	DECQ           DX
	JNZ            relabel

store:
	VMOVDQU Y0, (DI)
	ADDQ    $const_vectorBytes, DI
	SUBQ    $const_vectorBytes, R12
	JNZ     vector
	DECQ    CX
	JNZ     job
	VZEROUPPER
	RET

// LOOK_UP sets each byte of Z0 to the one that it names among the 256 of four vectors.
#define LOOK_UP(a, b, c, d) \
	VPMOVB2M  Z0, K5 \
	VMOVDQA64 Z0, Z9 \
	VPERMI2B  b, a, Z0 \
	VPERMI2B  d, c, Z9 \
	VMOVDQU8  Z9, K5, Z0

// FIRST_BYTES sets a mask to as many bytes of a wide vector as a register counts, which may be any number.
#define FIRST_BYTES(count, mask) \
	XORL    DX, DX \
	TESTQ   count, count \
	CMOVQGT count, DX \
	MOVL    $const_wideBytes, R13 \
	CMPQ    DX, R13 \
	CMOVQGT R13, DX \
	MOVQ    $-1, R13 \
	BZHIQ   DX, R13, DX \
	KMOVQ   DX, mask

// func shuffleVBMI(s *Shuffler, dst, src []byte, jobs []Job)
TEXT ·shuffleVBMI(SB), NOSPLIT, $0-80
	MOVQ s+0(FP), AX
	MOVQ dst_base+8(FP), DI
	MOVQ src_base+32(FP), SI
	MOVQ jobs_base+56(FP), BX
	MOVQ jobs_len+64(FP), CX
	MOVQ Shuffler_plan(AX), R8
	MOVQ Shuffler_valueLanes(AX), R14

	// K2 to K4 keep the loads within a state, whose first vector is always whole.
	MOVQ Shuffler_inStride(AX), R9
	MOVQ R9, R12
	SUBQ $const_wideBytes, R12
	FIRST_BYTES(R12, K2)
	SUBQ $const_wideBytes, R12
	FIRST_BYTES(R12, K3)
	SUBQ $const_wideBytes, R12
	FIRST_BYTES(R12, K4)

job:
	NEXT_JOB
	MOVQ       Shuffler_outStride(AX), R12
	VMOVDQU8   (R10), Z1
	CMPQ       R9, $const_wideBytes
	JEQ        loaded
	VMOVDQU8.Z 64(R10), K2, Z2
	CMPQ       R9, $(2*const_wideBytes)
	JLE        loaded
	VMOVDQU8.Z 128(R10), K3, Z3
	VMOVDQU8.Z 192(R10), K4, Z4

loaded:
	// The relabelling ends the plan.
	MOVQ Shuffler_planStride(AX), R13
	LEAQ -const_allValues(R11)(R13*1), R13

vector:
	VMOVDQU8 (R11), Z0
	ADDQ     $const_wideBytes, R11
	LOOK_UP(Z1, Z2, Z3, Z4)
	TESTQ    R14, R14
	JZ       store
	VMOVDQU8 (R13), Z5
	VMOVDQU8 128(R13), Z6
	LOOK_UP(Z5, 64(R13), Z6, 192(R13))

store:
	CMPQ     R12, $const_vectorBytes
	JEQ      half
	VMOVDQU8 Z0, (DI)
	ADDQ     $const_wideBytes, DI
	SUBQ     $const_wideBytes, R12
	JNZ      vector
	JMP      next

half:
	VMOVDQU Y0, (DI)
	ADDQ    $const_vectorBytes, DI

next:
	DECQ CX
	JNZ  job
	VZEROUPPER
	RET
