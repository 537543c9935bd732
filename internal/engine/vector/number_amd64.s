//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each of these sets every byte of Y0 to the byte of a table that it names.
#define LOOK_UP_VBMI(offset, table) VPERMB offset(table), Y0, Y0

// A shuffle reaches one lane, and writes zero where the top bit is set. Adding Y14 sets it
// in the bytes that name the upper lane, and subtracting Y13 in the others.
#define LOOK_UP_AVX2(offset, table) \
	VBROADCASTI128 offset(table), Y1 \
	VBROADCASTI128 (offset+const_laneBytes)(table), Y2 \
	VPADDB         Y14, Y0, Y3 \
	VPSUBB         Y13, Y0, Y0 \
	VPSHUFB        Y3, Y1, Y1 \
	VPSHUFB        Y0, Y2, Y2 \
	VPOR           Y1, Y2, Y0

// CHUNK takes one edge. R10 is the node, and R11 the sum.
#define CHUNK(i) \
	ADDL (4*i)(R13), R10 \
	ADDL Edge_Add(R9)(R10*8), R11 \
	CMPQ R12, $(i+1) \
	JEQ  summed \
	MOVL Edge_Next(R9)(R10*8), R10

// NUMBERS is the body of both functions. R13 is a place for the chunks' numbers, within one cache line.
#define NUMBERS(LOOK_UP) \
	MOVQ    n+0(FP), AX \
	MOVQ    sums_base+8(FP), DI \
	MOVQ    states_base+32(FP), SI \
	MOVQ    jobs_base+56(FP), BX \
	MOVQ    jobs_len+64(FP), CX \
	MOVQ    Numberer_plans(AX), R8 \
	MOVQ    Numberer_edges(AX), R9 \
	MOVQ    Numberer_chunks(AX), R12 \
	VMOVDQU Numberer_digitWeights(AX), Y11 \
	VMOVDQU Numberer_pairWeights(AX), Y12 \
	LEAQ    (const_vectorBytes-1)(SP), R13 \
	ANDQ    $-const_vectorBytes, R13 \
	XORL    DX, DX \
job: \
	MOVL       Job_State(BX)(DX*8), R10 \
	MOVL       Job_Transform(BX)(DX*8), R11 \
	IMULQ      $const_SmallState, R10 \
	IMULQ      $numberPlan__size, R11 \
	ADDQ       SI, R10 \
	ADDQ       R8, R11 \
	VMOVDQU    numberPlan_from(R11), Y0 \
	LOOK_UP(0, R10) \
	LOOK_UP(numberPlan_relabel, R11) \
	VPMADDUBSW Y11, Y0, Y0 \
	VPMADDWD   Y12, Y0, Y0 \
	VMOVDQA    Y0, (R13) \
	XORL       R10, R10 \
	XORL       R11, R11 \
	CHUNK(0); CHUNK(1); CHUNK(2); CHUNK(3); CHUNK(4); CHUNK(5); CHUNK(6); CHUNK(7) \
summed: \
	MOVQ R11, (DI)(DX*8) \
	INCQ DX \
	CMPQ DX, CX \
	JNE  job \
	VZEROUPPER \
	RET

// func numbersAVX2(n *Numberer, sums []uint64, states []byte, jobs []Job)
TEXT ·numbersAVX2(SB), NOSPLIT, $64-80
	MOVL         $0x70, DX
	VMOVD        DX, X14
	VPBROADCASTB X14, Y14
	MOVL         $const_laneBytes, DX
	VMOVD        DX, X13
	VPBROADCASTB X13, Y13
	NUMBERS(LOOK_UP_AVX2)

// func numbersVBMI(n *Numberer, sums []uint64, states []byte, jobs []Job)
TEXT ·numbersVBMI(SB), NOSPLIT, $64-80
	NUMBERS(LOOK_UP_VBMI)
