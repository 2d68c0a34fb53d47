; What needs no rounding: comparison, signs, powers of two and copying.
; Sources: see maths.asm.

; Step HL down, and take its byte from that of the real at IX.
real_compare_byte macro offset
        dec hl
        ld a,(ix+offset)
        sub (hl)
    endm

; REAL COMPARISON.
; Entry:    HL, DE = two reals
; Exit:     A = 1, 0 or -1 as (HL) is above, equal to or below (DE); zero set for 0, carry for -1
; Corrupts: F, IX
;
; The first byte that differs, from the exponent down, picks one of the two, whose sign decides. If
; that byte holds unlike signs, either pick gives the same answer.
real_compare:
        push hl
        push hl
        pop ix
        ld hl,REAL_EXPONENT
        add hl,de
        ld a,(ix+REAL_EXPONENT)
        cp (hl)
        jr nz,_pick
        or a
        jr z,_equal
        real_compare_byte REAL_TOP
        jr nz,_pick
        real_compare_byte 2
        jr nz,_pick
        real_compare_byte 1
        jr nz,_pick
        real_compare_byte 0
        jr nz,_pick
_equal: pop hl
        ret
_pick:  ld a,(ix+REAL_TOP)
        jr nc,_picked
        ld hl,REAL_TOP
        add hl,de
        ld a,(hl)
        cpl
_picked:
        pop hl
        jr real_sign_of_a

; REAL UNARY MINUS.
; Entry:    HL = a real
; Exit:     A and flags as REAL SIGNUM gives for the result
; Corrupts: IX
real_negate:
        push hl
        pop ix
        ld a,(ix+REAL_TOP)
        xor REAL_SIGN
        ld (ix+REAL_TOP),a
        ; falls through

; REAL SIGNUM.
; Entry:    HL = a real
; Exit:     A = 1, 0 or -1; zero set for 0, carry set for -1; IX = HL
; Corrupts: F
real_signum:
        push hl
        pop ix
        ld a,(ix+REAL_EXPONENT)
        or a
        ret z
        ld a,(ix+REAL_TOP)
        ; falls through

; The same answer, 1 or -1, by bit 7 of A.
real_sign_of_a:
        rla
        sbc a,a
        ret c
        inc a
        ret

    if MODEL = 464
; REAL EXPONENT ADDITION: multiply by a power of two.
; Entry:    HL = a real, A = the signed power
; Exit:     flags as in the ARITHMETIC contract
; Corrupts: AF, IX
real_add_exponent:
        push de
        ld e,a
        rla
        sbc a,a
        ld d,a
        push bc
        push iy
        call real_add_wide_exponent
        pop iy
        pop bc
        pop de
        ret
    endif

; (HL) times 2 to the signed power DE. ARITHMETIC contract.
real_add_wide_exponent:
        call real_signum
        scf
        ret z
        ld b,a
        push de
        call real_unpack
        ex (sp),hl
        ex de,hl
        add iy,de
        ex de,hl
        pop hl
        jp real_normalise

; MOVE REAL: copy the real at DE to HL.
; Exit:     carry set; on the 464, A = its exponent
; Corrupts: F
real_move:
        ex de,hl
        call real_copy_to_de
        ex de,hl
        ret

; Copy the real at HL to DE. Otherwise as MOVE REAL.
real_copy_to_de:
        push hl
        push de
        push bc
    rept REAL_SIZE
        ldi
    endm
    if MODEL = 464
        dec hl
        ld a,(hl)
    endif
        pop bc
        pop de
        pop hl
        scf
        ret
