//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func sumsBMI2(r *Reader, sums []uint64, states []byte, stride int)
TEXT ·sumsBMI2(SB), NOSPLIT, $0-64
	MOVQ r+0(FP), AX
	MOVQ Reader_Chunks(AX), BX
	MOVQ Reader_Chunks+8(AX), R14
	MOVQ Reader_Table(AX), R8
	MOVQ stride+56(FP), R9

chunk:
	MOVQ sums_base+8(FP), DI
	MOVQ sums_len+16(FP), CX
	MOVQ states_base+32(FP), SI
	ADDQ Chunk_offset(BX), SI
	MOVQ Chunk_shift(BX), R10
	MOVQ Chunk_zero(BX), R11
	MOVQ Chunk_weigh(BX), R12

state:
	SHRXQ R10, (SI), DX
	SUBQ  R11, DX
	IMULQ R12, DX
	SHRQ  $56, DX
	MOVQ  (DI), AX
	MOVL  AX, R13
	ANDL  $((1<<const_NextBits)-1), R13
	SUBQ  R13, AX
	ADDL  R13, DX
	ADDQ  (R8)(DX*8), AX
	MOVQ  AX, (DI)
	ADDQ  R9, SI
	ADDQ  $8, DI
	DECQ  CX
	JNZ   state
	ADDQ  $Chunk__size, BX
	DECQ  R14
	JNZ   chunk

	MOVQ sums_base+8(FP), DI
	MOVQ sums_len+16(FP), CX

finish:
	SHRQ $const_NextBits, (DI)
	ADDQ $8, DI
	DECQ CX
	JNZ  finish
	RET

// func Prefetch(table, indices []uint64, shift uint)
TEXT ·Prefetch(SB), NOSPLIT, $0-56
	MOVQ  table_base+0(FP), DI
	MOVQ  indices_base+24(FP), SI
	MOVQ  indices_len+32(FP), BX
	MOVQ  shift+48(FP), CX
	TESTQ BX, BX
	JZ    done

index:
	MOVQ       (SI), AX
	SHRQ       CX, AX
	PREFETCHT1 (DI)(AX*8)
	ADDQ       $8, SI
	DECQ       BX
	JNZ        index

done:
	RET
