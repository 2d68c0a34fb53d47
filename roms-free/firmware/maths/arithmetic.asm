; The four operations and comparison. Results are worked out to 40 bits and rounded half up.
;
; A number in the making is held as: DEHL = mantissa, C = eight more bits, bit 7 of B = sign,
; IY = exponent, wide enough to stray out of range, and IX = where it will be stored.

; Go on from the low words of a sum to the high ones: HL from DE, BC from the real at IX.
real_high_words macro
        ex de,hl
        ld c,(ix+2)
        ld b,(ix+REAL_TOP)
        set 7,b
        endm

; REAL SUBTRACTION: (HL) - (DE). ARITHMETIC contract.
real_subtract:
        ld bc,REAL_SIGN
        jr real_add_signed

; REAL REVERSE SUBTRACTION: (DE) - (HL). ARITHMETIC contract.
real_reverse_subtract:
        ld bc,REAL_SIGN*256
        jr real_add_signed

; REAL ADDITION. ARITHMETIC contract.
real_add:
        ld bc,0
        ; falls through

; Add, with the sign of (HL) reversed by bit 7 of B and that of (DE) by bit 7 of C.
real_add_signed:
        push hl
        push hl
        pop ix
        ld iyl,e
        ld iyh,d
        ld a,(ix+REAL_EXPONENT)
        cp (iy+REAL_EXPONENT)
        jr nc,_ordered
        ld ixl,e
        ld ixh,d
        push hl
        pop iy
        ld a,b
        ld b,c
        ld c,a
_ordered:                               ; IX has the larger exponent, and gives the sign
        ld a,b
        xor (ix+REAL_TOP)
        ld b,a
        ld a,(iy+REAL_EXPONENT)
        or a
        jr z,_negligible
        sub (ix+REAL_EXPONENT)
        neg
        cp 33
        jr nc,_negligible
        push af
        ld a,b
        xor c
        ld l,(iy+0)
        ld h,(iy+1)
        ld e,(iy+2)
        ld d,(iy+REAL_TOP)
        xor d
        ld iyh,a                        ; bit 7: the signs differ
        set 7,d
        pop af
        call real_shift_right
        ld a,iyh
        push bc
        ld c,(ix+REAL_EXPONENT)
        ld iyl,c
        ld iyh,0
        ld c,(ix+0)
        ld b,(ix+1)
        rla
        jr c,_difference
        add hl,bc
        real_high_words
        adc hl,bc
        ex de,hl
        pop bc
        jr nc,_store
        rr d
        rr e
        rr h
        rr l
        rr c
        inc iy
_store: pop ix
        jp real_normalise

_negligible:
        call real_unpack
        jr _store

_difference:                            ; smaller minus larger, which nearly always borrows
        or a
        sbc hl,bc
        real_high_words
        sbc hl,bc
        ex de,hl
        pop bc
        jr c,_negate
        ld a,b
        cpl
        ld b,a
        jr _store
_negate:
        xor a
        sub c
        ld c,a
        ld a,0
        sbc a,l
        ld l,a
        ld a,0
        sbc a,h
        ld h,a
        ld a,0
        sbc a,e
        ld e,a
        ld a,0
        sbc a,d
        ld d,a
        jr _store

; Entry:    HL, DE = two reals
; Exit:     IX = HL, IY = DE
real_index_operands:
        push hl
        pop ix
        ld iyl,e
        ld iyh,d
        ret

; Load the real at IX, but for its sign.
; Exit:     DEHL = mantissa, C = 0, IY = exponent
real_unpack:
        ld c,(ix+REAL_EXPONENT)
        ld iyl,c
        ld iyh,0
        ld c,0
        ; falls through

; Exit:     DEHL = the mantissa of the real at IX
real_load_mantissa:
        ld l,(ix+0)
        ld h,(ix+1)
        ld e,(ix+2)
        ld d,(ix+REAL_TOP)
        set 7,d
        ret

; Shift DEHL right by A bits.
; Exit:     C = the first eight bits shifted out
; Corrupts: AF
real_shift_right:
        ld c,0
_bytes: sub 8
        jr c,_bits
        ld c,l
        ld l,h
        ld h,e
        ld e,d
        ld d,0
        jr _bytes
_bits:  and 7
        ret z
_bit:   srl d
        rr e
        rr h
        rr l
        rr c
        dec a
        jr nz,_bit
        ret

; Normalise, round and store the number in the making.
; Exit:     HL = IX, flags as in the ARITHMETIC contract
; Corrupts: AF, BC, DE, IY
real_normalise:
        ld a,d
        or a
        jp m,_round
        jr nz,_bit
        or e
        or h
        or l
        or c
        jr z,real_zero
        ld d,e
        ld e,h
        ld h,l
        ld l,c
        ld c,0
        push bc
        ld bc,-8
        add iy,bc
        pop bc
        jr real_normalise
_bit:   dec iy
        sla c
        adc hl,hl
        rl e
        rl d
        jp p,_bit
_round: sla c
        jr nc,_range
        call real_increment
        jr nz,_range
        inc iy                          ; rounded up to 1: the stored mantissa is all zeros
_range: ld a,iyh
        or a
        jr nz,real_out_of_range
        or iyl
        jr z,real_zero
        ld (ix+REAL_EXPONENT),a
        sla d
        sla b
        rr d
        ; falls through

; Store DEHL as the first four bytes at IX.
; Exit:     HL = IX, carry set
real_store_mantissa:
        ld (ix+0),l
        ld (ix+1),h
        ld (ix+2),e
        ld (ix+REAL_TOP),d
real_done:
        push ix
        pop hl
        scf
        ret

; Make the real at IX zero. Its mantissa stays, as in tokenized constants that underflow.
; Exit:     HL = IX, carry set
real_zero:
        ld (ix+REAL_EXPONENT),0
        jr real_done

; The exponent is too small if the sign flag is set, else too large.
real_out_of_range:
        jp m,real_zero
        ; falls through

; Make the real at IX the largest with the sign in bit 7 of B, and report an overflow.
real_largest:
        ld hl,&FFFF
        ld e,l
        ld a,b
        or &7F
        ld d,a
        ld (ix+REAL_EXPONENT),l
        call real_store_mantissa
real_overflow:
        or &FF
        ret

; Add 1 to DEHL.
; Exit:     zero set if it wrapped round
real_increment:
        inc l
        ret nz
        inc h
        ret nz
        inc e
        ret nz
        inc d
        ret

; REAL MULTIPLICATION. ARITHMETIC contract.
real_multiply:
        call real_index_operands
        ld c,(iy+REAL_EXPONENT)
        ld a,c
        or a
        jr z,real_zero
        ld a,(ix+REAL_EXPONENT)
        or a
        jr z,real_zero
        push hl
        push hl
        ld hl,-REAL_BIAS
        ld b,0
        add hl,bc
        ld c,a
        add hl,bc
        ex (sp),hl
        call real_product_sign
        push bc
        ld a,(de)                       ; the one with zeros at its end is the quicker multiplier
        or (iy+1)
        jr z,_chosen
        ex de,hl
_chosen:
        ld c,(hl)                       ; IXIY = the other's mantissa
        inc hl
        ld b,(hl)
        inc hl
        ld iyl,c
        ld iyh,b
        ld c,(hl)
        inc hl
        ld b,(hl)
        set 7,b
        ld ixl,c
        ld ixh,b
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        set 7,b
        ld hl,0
        ld a,d
        or e
        or c
        jr z,_short
        push bc
        push de
        ld a,e
        ld d,h
        ld e,h
        call _by_byte
        pop af
        call _by_byte
        pop bc
        push bc
        ld a,c
        call _by_byte
        pop af
        call _by_byte
_multiplied:
        pop bc
        ld c,a
        pop iy
        pop ix
        jp real_normalise

_short:                                 ; eight bits or fewer: start at the lowest that is set
        ld c,b
        ld b,9
_zero_bit:
        dec b
        srl c
        jr nc,_zero_bit
        call _bit
        jr _multiplied

_by_byte:                               ; DEHLA = (DEHL + A * IXIY) / 256
        or a
        jr z,_nothing_to_add
        ld b,8
        rra
        ld c,a
        jr nc,_shift
_bit:   ld a,l
        add a,iyl
        ld l,a
        ld a,h
        adc a,iyh
        ld h,a
        ld a,e
        adc a,ixl
        ld e,a
        ld a,d
        adc a,ixh
        ld d,a
_shift: rr d
        rr e
        rr h
        rr l
        rr c
        jr c,_one
        djnz _shift
        ld a,c
        ret
_one:   djnz _bit
        ld a,c
        ret
_nothing_to_add:
        ld b,a
        ld a,l
        ld l,h
        ld h,e
        ld e,d
        ld d,b
        ret

; Exit:     bit 7 of B = the sign of the product of the reals at IX and IY
; Corrupts: AF
real_product_sign:
        ld a,(ix+REAL_TOP)
        xor (iy+REAL_TOP)
        ld b,a
        ret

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

; Make the real at IX the largest of its sign, and report a division by zero.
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
real_signum:
        push hl
        pop ix
        ld a,(ix+REAL_EXPONENT)
        or a
        ret z
        ld a,(ix+REAL_TOP)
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
