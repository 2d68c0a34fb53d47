; Numbers as text, with no template. Each routine returns HL = the text, which ends at number_text_end.
; Sources: the user manuals; tests/conformance/{numbers,print}.

PLAIN_DIGITS            equ 9           ; a number that needs more is written with an exponent
PRINTED_DIGITS          equ 6           ; and then PRINT shows only so many

; The accumulator as PRINT and STR$ give it: a blank stands for a plus.
format_to_print:
        call format_to_write
        ; falls through

; Write a blank, unless the number is negative.
; Corrupts: AF
put_blank_for_plus:
        bit 7,(ix+N_SIGN)
        ld a," "
        jr z,put_char
        ret

; The same without that blank; or, at format_in_full, with all its digits, as LIST gives it.
format_to_write:
        ld a,PRINTED_DIGITS
        jr format_freely
format_in_full:
        ld a,PLAIN_DIGITS
        ; falls through
format_freely:
        push af
        call to_digits
        pop bc
        ; falls through

; The same after to_digits.
; Entry:    B = the most digits to go with an exponent
put_freely:
        ld (ix+N_STYLE),0
        ld c,(ix+N_POINT)
        ld a,(number_count)
        sub c                           ; the decimals
        dec c
        inc c
        jp m,_small
        jr nc,_large
        xor a
_large:
        ld e,a
        ld a,c
        cp PLAIN_DIGITS+1
        ld a,e
        jr c,_plain
        jr _exponent
_small:
        cp PLAIN_DIGITS+1
        jr c,_plain
_exponent:
        ld a,b
        call round_digits
        ld a,(number_point)
        dec a
        call put_exponent
        ld c,1
        ld a,(number_count)
        dec a
_plain:
        ld b,a
        dec c
        push af
        inc c
        call put_digits
        pop af
        ld a,"0"
        call m,put_char
        bit 7,(ix+N_SIGN)
        ret z
        ld a,"-"
        jr put_char

; The word in HL, in binary or hexadecimal.
; Entry:    D = bits in a digit, E = the fewest digits
format_bits:
        ld b,h
        ld c,l
        ld hl,number_text_end
_digit:
        push de
        xor a
        ld e,8
_bit:
        srl b
        rr c
        rra
        dec e
        dec d
        jr nz,_bit
_align:
        rra
        dec e
        jr nz,_align
        cp 10
        jr c,_figure
        add a,"A"-"9"-1
_figure:
        call put_figure
        pop de
        dec e
        jr z,_enough
        jp p,_digit
_enough:
        ld a,b
        or c
        jr nz,_digit
        ret
