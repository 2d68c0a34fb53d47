; Division, which ends with a number in the making: see result.asm.
; Sources: see maths.asm.

; (DE) / (HL). ARITHMETIC contract.
real_reverse_divide:
        push de
        ld de,maths_operand
        call real_copy_to_de
        pop de
        call real_move
        ld de,maths_operand
        ; falls through

; REAL DIVISION: (HL) / (DE). ARITHMETIC contract.
real_divide:
        call real_index_operands
        ld a,(iy+REAL_EXPONENT)
        or a
        jp z,real_divide_by_zero
        ld e,a
        ld a,(ix+REAL_EXPONENT)
        or a
        jp z,real_zero
        ld hl,REAL_BIAS+1
        ld d,h
        sbc hl,de
        ld e,a
        add hl,de
        push hl
        call real_product_sign
        push bc
        xor a                           ; BCDE = minus the divisor
        ld h,a
        sub (iy+0)
        ld e,a
        ld a,h
        sbc a,(iy+1)
        ld d,a
        ld a,h
        sbc a,(iy+2)
        ld c,a
        ld a,h
        ld b,(iy+REAL_TOP)
        set 7,b
        sbc a,b
        ld b,a
        push de
        call real_load_mantissa         ; HLIY = the remainder
        push hl
        pop iy
        ex de,hl
        pop de
        push ix
        ld ix,1
        call _try
        ld (maths_operand+2),ix
        ld ix,1
        call _bit
        ld (maths_operand),ix
        ld ix,1 << 14                   ; two more bits: one to normalise, one to round
        call _bit
        ld a,ixl
        rrca
        rrca
        pop ix
        pop bc
        ld c,a
        ld hl,(maths_operand)
        ld de,(maths_operand+2)
        pop iy
        jp real_normalise

_bit:                                   ; quotient bits enter IX until its marker bit leaves it
        add iy,iy
        adc hl,hl
        jr c,_fits
_try:   ld a,h                          ; the top bytes nearly always decide
        add a,b
        jr c,_fits
        inc a
        jr z,_close
_too_small:
        add ix,ix
        jr nc,_bit
        ret
_close: push hl
        push iy
        add iy,de
        adc hl,bc
        pop iy
        pop hl
        jr nc,_too_small
_fits:  add iy,de
        adc hl,bc
        add ix,ix
        inc ixl
        jr nc,_bit
        ret

; Make the real at IX the largest of its sign.
; Exit:     HL = IX, flags for a division by zero
; Corrupts: AF, B, DE
real_divide_by_zero:
        ld b,(ix+REAL_TOP)
        ld a,(ix+REAL_EXPONENT)
        or a
        jr nz,_signed
        ld b,a
_signed:
        call real_largest
        xor a
        ret
