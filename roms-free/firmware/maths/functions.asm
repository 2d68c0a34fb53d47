; Polynomials, powers and logarithms. Each argument is reduced to a small range, where a
; polynomial or a quotient of two takes over. All follow the ARITHMETIC contract.
; Sources: see maths.asm.

REAL_LOOPED_POWERS      equ 39          ; whole powers below this are made by multiplying

; x * P(x^2), where x = (HL) and DE = the polynomial P. Leaves x in maths_x, x^2 in maths_square.
real_odd_polynomial:
        push de
        call real_keep_x
        call real_multiply
        ld de,maths_square
        call real_copy_to_de
        pop de
        call real_polynomial
        ld de,maths_x
        jp real_multiply

; (HL) = the polynomial at DE, of maths_square, by Horner's rule.
real_polynomial:
        ld a,(de)
        ld b,a
        ld c,a
_to_highest:
        call _step_up
        djnz _to_highest
        inc de
        call _step_down
        call real_move
_term:  dec c
        ret z
        call _step_down
        push bc
        push de
        ld de,maths_square
        call real_multiply
        pop de
        push de
        call real_add
        pop de
        pop bc
        jr _term
_step_up:
    rept REAL_SIZE
        inc de
    endm
        ret
_step_down:
    rept REAL_SIZE
        dec de
    endm
        ret

; Copy (HL) to maths_x.
; Exit:     DE = maths_x
; Corrupts: AF
real_keep_x:
        ld de,maths_x
        jp real_copy_to_de

; Take the nearest whole number off (HL).
; Exit:     carry set if that is below 65536: DE = its magnitude, bit 7 of B = its sign
real_take_whole_part:
        push hl
        call real_to_integer
        ex de,hl
        pop hl
        ret nc
        ld a,(ix+REAL_TOP)
        push af
        push de
        cpl
        call real_add_integer
        pop de
        pop bc
        ret

; Add to (HL) the integer with magnitude DE and the sign in bit 7 of A.
real_add_integer:
        push hl
        ld hl,maths_x
        ex de,hl
        call real_from_integer
        ex de,hl
        pop hl
        jp real_add

; REAL LOG 10 and REAL LOG. An argument that is not positive is left as it is, as an overflow.
real_log10:
        ld de,real_log10_2
        jr real_scaled_log2
real_log:
        ld de,real_ln_2
        ; falls through

; The logarithm in base 2, times the real at DE.
real_scaled_log2:
        call real_signum
        dec a
        jp nz,real_overflow
        push de
        ld b,(ix+REAL_EXPONENT)
        ld (ix+REAL_EXPONENT),REAL_BIAS
        ld de,real_root_half
        call real_compare
        jr nc,_centred
        inc (ix+REAL_EXPONENT)
        dec b
_centred:                               ; the argument is m * 2^(B-128), with m near 1
        push bc
        call real_keep_x
        push hl
        ex de,hl
        ld de,real_one
        call real_add
        pop hl
        ld de,real_one
        call real_subtract
        ld de,maths_x
        call real_divide
        ld de,real_log2_terms
        call real_odd_polynomial
        pop af
        sub REAL_BIAS
        ld e,a
        jr nc,_exponent
        neg
        ld e,a
        ld a,REAL_SIGN
_exponent:
        ld d,0
        call real_add_integer
        pop de
        jp real_multiply

; REAL SQR.
real_sqr:
        ld de,real_half
        ; falls through

; REAL POWER: (HL) to the power (DE).
real_power:
        ex de,hl
        call real_signum
        ex de,hl
        jp z,real_make_one
        ld b,a
        call real_signum
        jr nz,_base_not_zero
        inc b
        scf
        ret nz
        jp real_divide_by_zero
_base_not_zero:
        push af
        push de
        push hl
        ex de,hl                        ; is the power whole? Then it equals its own FIX
        call real_keep_x
        ex de,hl
        call real_fix
        ld c,(hl)
        jr nc,_compared
        ld a,b
        call real_from_binary
        call real_compare
        scf
        jr z,_compared
        or a
_compared:
        pop hl
        pop de
        jr nc,_not_whole
        ld a,(maths_x+REAL_EXPONENT)
        cp REAL_BIAS+7
        jr nc,_by_logarithm
        ld a,c
        cp REAL_LOOPED_POWERS
        jr nc,_by_logarithm
        pop af
        jr real_whole_power
_not_whole:
        pop af
        jp c,real_improper
        push af
_by_logarithm:
        pop af                          ; an odd power keeps the sign of a negative base
        ld a,c
        rrca
        push hl
        pop ix
        and (ix+REAL_TOP)
        push af
        res 7,(ix+REAL_TOP)
        push de
        call real_log
        pop de
        call real_multiply
        call real_exp
        pop bc
        ; falls through

; Reverse the sign of (HL) if bit 7 of B is set, keeping the flags.
; Corrupts: B, IX
real_apply_sign:
        push af
        sla b
        call c,real_negate
        pop af
        ret

; (HL) = 1.
real_make_one:
        ld de,real_one
        jp real_move

; (HL) to the power C, from 1 to 63, or to minus that if bit 7 of B is set.
real_whole_power:
        call real_keep_x
        push bc
        scf                             ; marks the end of the power's bits
_to_top_bit:
        rl c
        jr nc,_to_top_bit
_next_bit:
        ld a,c
        add a,a
        jr z,_raised
        push af
        ld d,h
        ld e,l
        call real_multiply
        pop bc
        push bc
        jr nc,_too_large
        ld de,maths_x
        bit 0,c                         ; the carry that was pushed
        call nz,real_multiply
_too_large:
        pop bc
        ld c,b
        jr c,_next_bit
        pop af
        rla
        jp c,real_zero
        jp real_overflow
_raised:
        pop af
        rla
        ccf
        ret c
        ; falls through

; (HL) = 1 / (HL).
real_reciprocal:
        ld de,real_one
        jp real_reverse_divide

; REAL EXP, as 2^n * 2^f with f between -1/2 and 1/2.
real_exp:
        ld de,real_log2_e
        call real_multiply
        call real_take_whole_part
        jr nc,_out_of_range
        ld a,d
        or a
        jr nz,_far
        bit 7,b
        jr z,_reduced
        sub e
        ld e,a
        sbc a,a
        ld d,a
_reduced:
        inc de
        push de
        ld de,real_exp2_odd_terms       ; 2^f = 2 * (f*P / (Q - f*P) + 1/2)
        call real_odd_polynomial
        call real_keep_x
        ld de,real_exp2_even_terms
        call real_polynomial
        ld de,maths_x
        call real_subtract
        ld de,maths_x
        call real_reverse_divide
        ld de,real_half
        call real_add
        pop de
        jp real_add_wide_exponent
_out_of_range:
        ld b,(ix+REAL_TOP)
_far:   bit 7,b
        jp nz,real_zero
        jp real_largest
