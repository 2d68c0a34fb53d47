; Key manager: the strings that the expansion tokens stand for.
; Sources: the firmware guide; tests/conformance/keyboard.

DEFAULT_EXPANSIONS      equ 13          ; the keypad's; the other strings start empty
DEFAULT_EXPANSIONS_SIZE equ 49

; KM EXP BUFFER: move the expansions to a new buffer, and give them their default strings.
; Entry:    DE = buffer, HL = its size
; Exit:     carry clear if it is too small
; Corrupts: AF, BC, DE, HL
km_exp_buffer:
        ld bc,-DEFAULT_EXPANSIONS_SIZE
        push hl
        add hl,bc
        pop hl
        ret nc
        add hl,de
        ld (km_expansions_limit),hl
        ld (km_expansions),de
        ex de,hl
        ld a,"0"
_digit:
        ld (hl),1
        inc hl
        ld (hl),a
        inc hl
        inc a
        cp "9"+1
        jr c,_digit
        ex de,hl
        ld hl,_others
        ld bc,_others_end-_others
        ldir
        ld b,TOKEN_COUNT-DEFAULT_EXPANSIONS
        xor a
        ld (km_expansion_token),a
_empty:
        ld (de),a
        inc de
        djnz _empty
        ld (km_expansions_end),de
        scf
        ret
_others:
        db 1,".", 1,CR, 5,'RUN"',CR
_others_end:

; Find an expansion string.
; Entry:    A = token
; Exit:     carry set and HL = the string's length byte, if the token is one
; Corrupts: AF, HL
km_find_expansion:
        and ~FIRST_TOKEN                ; 0 to 31 name the tokens too
        cp TOKEN_COUNT
        ret nc
        push bc
        ld b,a
        inc b
        ld hl,(km_expansions)
        jr _count
_skip:
        ld a,(hl)
        inc hl
        call add_a_to_hl
_count:
        djnz _skip
        pop bc
        scf
        ret

; KM GET EXPAND.
; Entry:    A = token, L = place in its string, from 0
; Exit:     carry set and A = the character, if there is one
; Corrupts: AF, DE
km_get_expand:
        ex de,hl
        call km_find_expansion
        jr nc,_done
        ld a,e
        cp (hl)
        jr nc,_done
        inc hl
        call add_a_to_hl
        ld a,(hl)
        scf
_done:
        ex de,hl
        ret

; KM SET EXPAND.
; Entry:    B = token, C = length, HL = string, anywhere in RAM
; Exit:     carry clear if the token is not one, or there is no room
; Corrupts: AF, BC, DE, HL
km_set_expand:
        ex de,hl
        ld a,b
        call km_find_expansion
        ret nc
        push de
        push hl
        ld b,0                          ; the end moves by the new length less the old
        ld e,(hl)
        ld d,b
        ld hl,(km_expansions_end)
        add hl,bc
        sbc hl,de
        ex de,hl
        ld hl,(km_expansions_limit)
        sbc hl,de
        ccf
        pop hl
        jr nc,_refuse
        ld a,(hl)
        ld (hl),c
        inc hl
        push bc
        push hl
        push de
        call _move_tail
        pop hl
        ld (km_expansions_end),hl
        pop de
        pop bc
        pop hl
        xor a
        ld (km_expansion_token),a
        or c
        call nz,kl_ldir+RESIDENT
        scf
        ret
_refuse:
        pop de
        ret

; Move the later strings. HL = this string, A = its old length, BC = its new length, DE = the new end.
_move_tail:
        push de
        push hl
        add hl,bc
        ex (sp),hl
        call add_a_to_hl
        ex de,hl                        ; DE = the old tail
        ld hl,(km_expansions_end)
        or a
        sbc hl,de
        ld b,h
        ld c,l
        pop hl                          ; HL = the new tail; the last string has none
        jr z,_refuse
        ex de,hl
        push hl
        sbc hl,de
        pop hl
        jr c,_up
        ldir
        jr _refuse
_up:
        pop de
        dec de
        add hl,bc
        dec hl
        lddr
        ret
