; The maths pack: arithmetic on five-byte reals, for BASIC and for other programs.
;
; Sources: the firmware guide's list of maths entries; the rounding rules, the decimal conversion
; and the random sequence were fitted to results observed on a running machine.
;
; A real is four mantissa bytes, lowest first, then an exponent in excess 128. The mantissa is a
; fraction from 1/2 up to 1 whose top bit, always set, makes way for the sign. Exponent 0 means zero.
; Operands must lie above &3FFF, as this ROM hides the RAM below.
;
; Unless its contract says otherwise, a routine that makes a real follows the ARITHMETIC contract:
; Entry:    HL = the first operand, which the result replaces; DE = the second, if any
; Exit:     carry set: done. Carry clear: zero set for a division by zero, else sign set for an
;           overflow, else an improper argument. The first two leave the largest real of its sign
; Corrupts: AF, BC, DE, IX, IY

REAL_WHOLE              equ REAL_BIAS+32 ; the exponent at which the mantissa counts in units

; A real from its exponent and the two words of its mantissa, the sign in place of the top bit.
real_constant macro exponent,upper,lower
        dw lower,upper
        db exponent
    endm

        include "maths/add.asm"
        include "maths/result.asm"
        include "maths/multiply.asm"
        include "maths/divide.asm"
        include "maths/simple.asm"
        include "maths/convert.asm"
        include "maths/decimal.asm"
        include "maths/functions.asm"
        include "maths/trigonometry.asm"
        include "maths/constants.asm"
        include "maths/random.asm"
    if MODEL = 464
        include "maths/integer.asm"
    endif
