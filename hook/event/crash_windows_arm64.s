#include "textflag.h"

// Entered with the Windows calling convention. -1 is the handle of the current process.
TEXT terminate<>(SB), NOSPLIT|NOFRAME, $0
	MOVD $-1, R0
	MOVD $1, R1
	MOVD ·terminateProcess(SB), R2
	JMP  (R2)

// func crashStub() uintptr
TEXT ·crashStub(SB), NOSPLIT, $0-8
	MOVD $terminate<>(SB), R0
	MOVD R0, ret+0(FP)
	RET
