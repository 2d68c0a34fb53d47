; GOTO, GOSUB, RETURN, IF and ON.
; Sources: the user manuals; tests/conformance/control.

do_goto:
        call get_target
    if BASIC_1_1
        ret nc                          ; to a syntax error
    endif
        ex de,hl
        ret

do_gosub:
        call get_target
    if BASIC_1_1
        ret nc
    else
        call skip_statement
    endif
        ; falls through

; Start a subroutine.
; Entry:    DE = the byte before the subroutine's line, HL = where to return to
call_subroutine:
        ld c,BY_GOSUB
        ; falls through

; The same for an event, with C = the frame's kind and HL = its handler.
call_handler:
        push de
        ld a,GOSUB_FRAME
        call reserve
        ld a,c
        ld (de),a
        inc de
        call put_place
        ld a,GOSUB_FRAME
        ld (de),a
        pop hl
        jr keep_frames

do_return:
        ret nc
        ld hl,(stack_top)
_frame:
        dec hl
        ld a,(hl)
        inc hl
        or a
        jr z,_unexpected
        call frame_start
        cp GOSUB_FRAME
        jr nz,_frame
        call cut_stack
        ld c,(hl)
        inc hl
        call take_place
        ld a,c
        or a
        ret z
        call finish_handler
        pop de
        jp run_statement
_unexpected:
        ld a,E_UNEXPECTED_RETURN
        jp error

do_if:
        call get_condition
        push af
        ld a,(hl)
        cp T_GOTO
        ld a,T_THEN
        call nz,expect
        pop af
        call z,find_else
        call current
        ret c
        cp T_LINE_ADDRESS
        jr z,do_goto
        cp T_LINE_NUMBER
        jr z,do_goto
        jp obey

; Read the condition of IF or WHILE.
; Exit:     zero set if a numeric expression is 0
get_condition:
        call expression
        jp acc_sign

; Go past the ELSE that belongs to this IF, or to the end of the line.
find_else:
        ld b,0
_nested:
        inc b
_token:
        ld a,(hl)
        or a
        ret z
        call skip_token
        cp T_IF
        jr z,_nested
        cp T_ELSE
        jr nz,_token
        djnz _token
        ret

do_on:
        cp T_ERROR
        jp z,do_on_error
        call get_byte
        ld c,a
        ld b,(hl)
        ld a,b
        cp T_GOTO
        jr z,_list
        ld a,T_GOSUB
_list:
        call expect
_item:
        dec c
        jr z,_chosen
        call get_line_number
        call accept_comma
        jr z,_item
        ret
_chosen:
        call get_target
        ld a,b
        cp T_GOTO
        jr z,_go
        call skip_statement
        jp call_subroutine
_go:
        ex de,hl
        ret
