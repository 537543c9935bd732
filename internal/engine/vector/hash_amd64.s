//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The kernel is written once, as HASH, and expanded for rows of one to four
// vectors, and for both kinds of bank. EACHn(OP) applies OP to each vector: its offset
// in a row, the register for the state's lanes, and the register for the job's.
#define EACH1(OP) OP(0, Y0, Y4)
#define EACH2(OP) EACH1(OP); OP(32, Y1, Y5)
#define EACH3(OP) EACH2(OP); OP(64, Y2, Y6)
#define EACH4(OP) EACH3(OP); OP(96, Y3, Y7)

#define CLEAR(at, base, lanes) VPXOR base, base, base
#define MIX_BASE(at, base, lanes) VPXOR at(R8)(DX*1), base, base
#define COPY(at, base, lanes) VMOVDQA base, lanes
#define MIX(at, base, lanes) VPXOR at(R8)(DX*1), lanes, lanes

// SUM adds the lanes' squares to Y8 and their cubes to Y9.
#define SUM(at, base, lanes) \
	VPMULLW  lanes, lanes, Y10 \
	VPMADDWD lanes, lanes, Y11 \
	VPMADDWD lanes, Y10, Y10 \
	VPADDD   Y11, Y8, Y8 \
	VPADDD   Y10, Y9, Y9

#define term_sticker 0
#define term_rowOffset 4
#define term_mask 8
#define term_weight 16

// NARROW and WIDE set DX to the offset of the row that the term at R11 selects for the
// state at R10, and go on to the next term.
#define NARROW(rowBytes) \
	MOVL    term_sticker(R11), DX \
	MOVBLZX (R10)(DX*1), DX \
	IMUL3L  $rowBytes, DX, DX \
	ADDL    term_rowOffset(R11), DX \
	ADDQ    $const_narrowTermBytes, R11

#define WIDE(rowBytes) \
	MOVL   term_sticker(R11), DX \
	MOVQ   (R10)(DX*1), DX \
	ANDQ   term_mask(R11), DX \
	IMULQ  term_weight(R11), DX \
	SHRQ   $56, DX \
	IMUL3L $rowBytes, DX, DX \
	ADDL   term_rowOffset(R11), DX \
	ADDQ   $const_wideTermBytes, R11

// TERMS mixes in the terms from R11 bytes into the list up to R12.
#define TERMS(NUMBER, EACH, OP, rowBytes, loop, done) \
	ADDQ R9, R11 \
	ADDQ R9, R12 \
	CMPQ R11, R12 \
	JEQ  done \
loop: \
	NUMBER(rowBytes) \
	EACH(OP) \
	CMPQ R11, R12 \
	JNE  loop \
done:

#define HASH(NUMBER, EACH, rowBytes, job, baseLoop, sameState, changeLoop, changed) \
job: \
	MOVL  Job_State(BX), DX \
	CMPQ  DX, R14 \
	JEQ   sameState \
	MOVQ  DX, R14 \
	IMULQ bank_inStride(AX), DX \
	LEAQ  (SI)(DX*1), R10 \
	EACH(CLEAR) \
	MOVL  span_first(R13), R11 \
	MOVL  span_end(R13), R12 \
	TERMS(NUMBER, EACH, MIX_BASE, rowBytes, baseLoop, sameState) \
	EACH(COPY) \
	MOVL  Job_Transform(BX), DX \
	MOVL  (span__size+span_first)(R13)(DX*8), R11 \
	MOVL  (span__size+span_end)(R13)(DX*8), R12 \
	TERMS(NUMBER, EACH, MIX, rowBytes, changeLoop, changed) \
	VMOVD (DI), X8 \
	VMOVD 4(DI), X9 \
	EACH(SUM) \
	VPUNPCKLDQ   Y9, Y8, Y10 \
	VPUNPCKHDQ   Y9, Y8, Y8 \
	VPADDD       Y10, Y8, Y8 \
	VEXTRACTI128 $1, Y8, X10 \
	VPADDD       X10, X8, X8 \
	VPSHUFD      $0x0e, X8, X10 \
	VPADDD       X10, X8, X8 \
	VMOVQ X8, (DI) \
	ADDQ  $8, DI \
	ADDQ  $Job__size, BX \
	DECQ  CX \
	JNZ   job \
	VZEROUPPER \
	RET

// KERNEL is the body of both functions. R14 is the state whose lanes are in Y0 to Y3.
#define KERNEL(NUMBER) \
	MOVQ b+0(FP), AX \
	MOVQ keys_base+8(FP), DI \
	MOVQ states_base+32(FP), SI \
	MOVQ jobs_base+56(FP), BX \
	MOVQ jobs_len+64(FP), CX \
	MOVQ bank_rows(AX), R8 \
	MOVQ bank_terms(AX), R9 \
	MOVQ bank_spans(AX), R13 \
	MOVQ $-1, R14 \
	MOVQ bank_rowBytes(AX), DX \
	CMPQ DX, $64 \
	JEQ  job2 \
	CMPQ DX, $96 \
	JEQ  job3 \
	JGT  job4 \
	HASH(NUMBER, EACH1, 32, job1, base1, same1, change1, changed1) \
	HASH(NUMBER, EACH2, 64, job2, base2, same2, change2, changed2) \
	HASH(NUMBER, EACH3, 96, job3, base3, same3, change3, changed3) \
	HASH(NUMBER, EACH4, 128, job4, base4, same4, change4, changed4)

// func hashAVX2(b *bank, keys []uint64, states []byte, jobs []Job)
TEXT ·hashAVX2(SB), NOSPLIT, $0-80
	KERNEL(NARROW)

// func hashWideAVX2(b *bank, keys []uint64, states []byte, jobs []Job)
TEXT ·hashWideAVX2(SB), NOSPLIT, $0-80
	KERNEL(WIDE)
