; Conversions between reals and whole numbers, and scaling by powers of ten.

; INTEGER TO REAL.
; Entry:    HL = an unsigned integer, bit 7 of A = its sign, DE = room for a real
; Exit:     HL = the real
; Corrupts: AF, DE
real_from_integer:
        push bc
        or ~REAL_SIGN
        ld c,a
        ld b,REAL_BIAS+16
        ld a,h
        or a
        jp m,_normal
        jr nz,_bit
        ld h,l
        ld l,a
        ld b,a
        or h
        jr z,_normal
        ld b,REAL_BIAS+8
        jp m,_normal
_bit:   dec b
        add hl,hl
        bit 7,h
        jr z,_bit
_normal:
        ex de,hl
        push hl
        xor a
        ld (hl),a
        inc hl
        ld (hl),a
        inc hl
        ld (hl),e
        inc hl
        ld a,d
        and c
        ld (hl),a
        inc hl
        ld (hl),b
        pop hl
        pop bc
        scf
        ret

; BINARY TO REAL.
; Entry:    HL = four unsigned bytes and room for a fifth, bit 7 of A = the sign
; Exit:     the real is in their place; carry set
; Corrupts: AF
real_from_binary:
        push bc
        ld bc,REAL_WHOLE << 8
        ; falls through

; The same with exponent B and eight more bits in C; pops BC before it returns.
real_from_fraction:
        push de
        push ix
        push iy
        ld iyl,b
        ld iyh,0
        ld b,a
        push hl
        pop ix
        call real_load_mantissa
        ld d,(ix+REAL_TOP)
        call real_normalise
        pop iy
        pop ix
        pop de
        pop bc
        ret

; As BINARY TO REAL, for a five-byte number whose lowest byte is in C.
real_from_long_binary:
        push bc
        ld b,REAL_WHOLE+8
        jr real_from_fraction

; REAL TO INTEGER: round half away from zero.
; Entry:    HL = a real
; Exit:     carry set if it fits: HL = its magnitude, sign flag = its sign
; Corrupts: AF, HL, IX
real_to_integer:
        push hl
        pop ix
        ld a,REAL_BIAS+16
        sub (ix+REAL_EXPONENT)
        jp c,real_overflow
        ld hl,0
        cp 17
        jr nc,_zero
        ld l,(ix+2)
        ld h,(ix+REAL_TOP)
        set 7,h
        or a
        jr z,_whole
        cp 8
        jr c,_bit
        sub 8
        sla l                           ; the carry is always the last bit shifted out
        ld l,h
        ld h,0
        jr _count
_whole: bit 7,(ix+1)
        jr z,_signed
        scf
_count: inc a
        jr _test
_bit:   srl h
        rr l
_test:  dec a
        jr nz,_bit
        jr nc,_signed
        inc hl
        ld a,h
        or l
        jp z,real_overflow
_signed:
        ld a,(ix+REAL_TOP)
        or a
        scf
        ret
_zero:  xor a
        scf
        ret

; Entry:    HL = a real
; Exit:     carry set if it is below 2^32: DEHL = its rounded magnitude, B = its signum; IX = the real
; Corrupts: AF, C
real_round_mantissa:
        call real_signum
        ld b,a
        call real_load_mantissa
        call real_align_mantissa
        ret nc
        sla c
        call c,real_increment
        scf
        ret

; Shift DEHL to count in units, by the exponent at IX.
; Exit:     carry set if that is below 2^32: DEHL = the whole part, C = the top of the fraction
; Corrupts: AF
real_align_mantissa:
        ld a,REAL_WHOLE
        sub (ix+REAL_EXPONENT)
        ccf
        ret nc
        call real_shift_right
        scf
        ret

; REAL TO BINARY (rounded), REAL FIX (towards zero) and REAL INT (downwards).
; Entry:    HL = a real
; Exit:     carry set if it is below 2^32: its place holds the magnitude in four bytes, C how many of
;           them count, and bit 7 of B the sign. Otherwise it is whole already, and unchanged
; Corrupts: AF, BC, IX
real_to_binary:
        push hl
        push de
        call real_round_mantissa
real_store_binary:
        jr nc,_done
        ld a,b
        and REAL_SIGN
        ld b,a
        ld c,4
        ld a,d
        or a
        jr nz,_store
        dec c
        or e
        jr nz,_store
        dec c
        or h
        jr nz,_store
        dec c
_store: call real_store_mantissa
_done:  pop de
        pop hl
        ret

real_fix:
        xor a
        jr real_truncate
real_int:
        ld a,REAL_SIGN
real_truncate:
        push hl
        push de
        ld c,a
        call real_signum
        ld b,a
        call real_load_mantissa
        and c
        jr nz,_ceiling
        call real_align_mantissa
        jr real_store_binary
_ceiling:                               ; of a magnitude m, as floor(m - one last bit) + 1
        ld a,h
        or l
        dec hl
        jr nz,_align
        dec de
_align: call real_align_mantissa
        call c,real_increment
        jr real_store_binary

; REAL PREPARE DECIMAL: find the nine decimal digits of a real.
; Entry:    HL = a real
; Exit:     its place holds the digits as a four-byte number, whose last byte HL points to, and C = 4;
;           E = the signed power of ten to multiply them by; B = D = the signum. For zero,
;           HL stays, C = 1 and E = 0
; Corrupts: AF, IX, IY
real_to_decimal:
        call real_signum
        ld b,a
        ld d,a
        ld e,a
        ld c,1
        jr nz,_not_zero
        ld (hl),a
        ret
_not_zero:
        push bc
        res 7,(ix+REAL_TOP)
        push hl
        ld e,(ix+REAL_EXPONENT)
        ld d,0
        ld hl,-(77*REAL_BIAS+9*256)     ; 77/256 stands for log10(2)
        ld b,77
_estimate:
        add hl,de
        djnz _estimate
        ld e,h
        pop hl
        xor a
        sub e
_scale: push de
        call real_scale
        ld de,real_ten_digits
        call real_compare
        pop de
        jr c,_nine_digits
        inc e
        ld a,-1
        jr _scale
_nine_digits:
        call real_to_binary
        pop bc
        ld d,b
        ld c,4
        inc hl
        inc hl
        inc hl
        ret

real_ten_digits:
        real_constant &9E,&6E6B,&27FE   ; 999999999.5

REAL_EXACT_TENS equ 13                  ; 10^13 is the last power that a real holds exactly

; REAL *10^A: A is signed. ARITHMETIC contract.
real_scale:
        or a
        scf
        ret z
        ld c,a
        jp p,_step
        neg
_step:  cp REAL_EXACT_TENS
        jr c,_power
        ld a,REAL_EXACT_TENS
_power: ld b,a
        push hl
        add a,a
        add a,a
        add a,b
        ld e,a
        ld d,0
        ld hl,real_tens-REAL_SIZE
        add hl,de
        ex de,hl
        pop hl
        ld a,c
        or a
        jp m,_down
        sub b
        push af
        call real_multiply
        jr _more
_down:  add a,b
        push af
        call real_divide
_more:  pop bc
        ret nc
        ld a,b
        jr real_scale

real_tens:
        real_constant &84,&2000,&0000   ; 10^1
        real_constant &87,&4800,&0000   ; 10^2
        real_constant &8A,&7A00,&0000   ; 10^3
        real_constant &8E,&1C40,&0000   ; 10^4
        real_constant &91,&4350,&0000   ; 10^5
        real_constant &94,&7424,&0000   ; 10^6
        real_constant &98,&1896,&8000   ; 10^7
        real_constant &9B,&3EBC,&2000   ; 10^8
        real_constant &9E,&6E6B,&2800   ; 10^9
        real_constant &A2,&1502,&F900   ; 10^10
        real_constant &A5,&3A43,&B740   ; 10^11
        real_constant &A8,&68D4,&A510   ; 10^12
        real_constant &AC,&1184,&E72A   ; 10^13
