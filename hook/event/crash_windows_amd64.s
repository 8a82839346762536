#include "textflag.h"

// Entered with the Windows calling convention. -1 is the handle of the current process.
TEXT terminate<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ $-1, CX
	MOVQ $1, DX
	MOVQ ·terminateProcess(SB), AX
	JMP  AX

// func crashStub() uintptr
TEXT ·crashStub(SB), NOSPLIT, $0-8
	LEAQ terminate<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET
