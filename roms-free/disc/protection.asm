; Protected files are scrambled on disc: each record is XORed with the same 128 bytes. Those were read
; from a protected file of zeros, and split into the two short cycles that they are made of.

long_cycle:
        db &00,&7F,&39,&F8,&A0,&CB,&DB,&24,&51,&24,&72,&A7,&68
short_cycle:
        db &AB,&53,&D4,&12,&CC,&FC,&E4,&C8,&CA,&FB,&08
cycles_end:

; Scramble or unscramble the start of a record, if the file is protected.
; Entry:    A = the file's type, DE = the record anywhere in RAM, C = how many bytes
; Corrupts: AF, BC, DE, HL
apply_protection:
        bit TYPE_PROTECTED_BIT,a
        ret z
        push ix
        ex de,hl
        ld de,long_cycle
        ld ix,short_cycle
_byte:
        ld a,(de)
        xor (ix+0)
        ld b,a
        rst RAM_LAM
        xor b
        ld (hl),a
        inc hl
        inc de
        ld a,e
        cp low short_cycle
        jr nz,_short
        ld de,long_cycle
_short:
        inc ix
        ld a,ixl
        cp low cycles_end
        jr nz,_next
        ld ix,short_cycle
_next:
        dec c
        jr nz,_byte
        pop ix
        ret
