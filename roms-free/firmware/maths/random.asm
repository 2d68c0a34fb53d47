; Random numbers. The state is two words, low and high, which each step turns into
; ADDEND + low * ADDEND_LOW + high * HIGH_FACTOR * 65536; the real is the state over 2^32.
; Sources: see maths.asm.

RANDOM_ADDEND_LOW       equ &8965
RANDOM_ADDEND_HIGH      equ &6C07
RANDOM_HIGH_FACTOR      equ RANDOM_ADDEND_LOW+RANDOM_ADDEND_HIGH

; REAL RND INIT: start the sequence afresh.
; Corrupts: HL
real_random_reset:
        ld hl,RANDOM_ADDEND_HIGH
        ld (maths_seed),hl
        ld hl,RANDOM_ADDEND_LOW
        ld (maths_seed+2),hl
        ret

; REAL RND SEED: start a sequence that depends on the mantissa of a real.
; Entry:    HL = the real
; Corrupts: AF, BC, DE, HL, IX
real_random_seed:
        call real_signum
        ex de,hl
        call real_random_reset
        ret z
        ld hl,maths_seed
        ld b,4
_mix:   ld a,(de)
        xor (hl)
        ld (hl),a
        inc de
        inc hl
        djnz _mix
        ret

; REAL RND: step the sequence.
; Entry:    HL = room for a real
; Exit:     it holds a number from 0 up to 1
; Corrupts: AF, BC, DE
real_random:
        push hl
        ld bc,(maths_seed+2)
        ld de,RANDOM_HIGH_FACTOR
        call _multiply
        ld bc,RANDOM_ADDEND_HIGH
        add hl,bc
        push hl
        ld bc,RANDOM_ADDEND_LOW
        ld de,(maths_seed)
        call _multiply
        add hl,bc
        ld (maths_seed),hl
        pop hl
        adc hl,de
        ld (maths_seed+2),hl
        pop hl
        jr real_last_random

_multiply:                              ; DEHL = BC * DE
        ld hl,0
        ld a,16
_bit:   add hl,hl
        rl e
        rl d
        jr nc,_next
        add hl,bc
        jr nc,_next
        inc de
_next:  dec a
        jr nz,_bit
        ret

; REAL RND(0): the last random number again.
; Entry:    HL = room for a real
; Corrupts: AF, DE
real_last_random:
        ld de,maths_seed
        call real_move
        push bc
        xor a
        ld bc,REAL_BIAS << 8
        jp real_from_fraction
