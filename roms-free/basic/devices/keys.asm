; The keyboard and the joysticks.
; Sources: the user manuals; tests/conformance/keyboard.

fn_inkey_string:
        call KM_READ_CHAR
    if BASIC_1_1
        jp nc,return_if_any
        cp KEY_ESCAPE                   ; which BASIC 1.1 drops, as it does the mark of a break
        jp z,return_if_any
        cp BREAK_MARKER
        jp z,return_if_any
        scf
    endif
        jp return_if_any

fn_inkey:
        ld a,KEY_COUNT
        call acc_below
        call KM_TEST_KEY
        ld a,c
        jp nz,return_byte
        ld a,-1
        jp return_signed

fn_joy:
        ld a,2
        call acc_below
        call KM_GET_JOYSTICK
        dec e
        jp nz,return_byte
        ld a,l
        jp return_byte

; KEY, which sets an expansion string, and KEY DEF, which sets a key's codes.
do_key:
        cp T_DEF
        jr z,_define
        call get_byte                   ; the token, and its string
        push af
        call expect_comma
        call get_string
        ld c,b
        pop af
        ld b,a
        push hl
        ex de,hl
        call KM_SET_EXPAND
        pop hl
        ret c
        jp improper_argument
_define:
        call advance
        ld a,KEY_COUNT                  ; the key, and whether it repeats
        call get_below
        ld c,a
        call expect_comma
        call get_switch
        neg
        ld de,KM_SET_REPEAT
        call _set
        ld de,KM_SET_TRANSLATE          ; then up to three codes: alone, with SHIFT, with CTRL
        call _code
        ld de,KM_SET_SHIFT
        call _code
        ld de,KM_SET_CONTROL
_code:
        call accept_comma
        ret nz
        push de
        call get_byte
        pop de
_set:                                   ; give key C the value A, with the entry DE
        ld b,a
        ld a,c
        push hl
        push bc
        call jump_de
        pop bc
        pop hl
        ret
