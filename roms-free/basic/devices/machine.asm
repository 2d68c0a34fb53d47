; The machine itself: memory, ports, the clock, SPEED, and calls of machine code.
; Sources: the user manuals; tests/conformance/firmware.

MOST_PARAMETERS         equ 32

; The tape at 2000 baud, in microseconds.
FAST_HALF_ZERO          equ 167
FAST_PRECOMPENSATION    equ 50

fn_peek:
        call acc_word
        ex de,hl
        rst RAM_LAM
        jp return_byte

do_poke:
        call get_word_and_byte
        ld (bc),a
        ret

fn_inp:
        call acc_word
        ld b,d
        ld c,e
        in a,(c)
        jp return_byte

do_out:
        call get_word_and_byte
        out (c),a
        ret

do_wait:
        call get_word_and_byte
        push af
        ld e,0
        call accept_comma
        call z,get_byte
        pop af
        ld d,a
_read:
        in a,(c)
        xor e
        and d
        jr z,_read
        ret

; Read the arguments of POKE, OUT and WAIT.
; Exit:     BC = an address, A = a byte
get_word_and_byte:
        call get_word
        ld b,d
        ld c,e
        jp comma_byte

fn_time:
        call KL_TIME_PLEASE
        ld (acc),hl
        ld (acc+2),de
        ld hl,acc
        xor a
        call REAL_FROM_BINARY
        jp set_real

do_speed:
        call on_token
        db T_INK
        dw _ink
        db T_KEY
        dw _key
        db T_WRITE
        dw _write
        db 0
        jp syntax_error
_ink:
        ld bc,SCR_SET_FLASHING
        jr _periods
_key:
        ld bc,KM_SET_DELAY
_periods:
        call get_two_counts
        inc d
        inc e
_set:
        push hl
        ex de,hl
        call JUMP_BC
        pop hl
        ret
_write:
        call get_switch
        ld bc,CAS_SET_SPEED
        or a
        ld de,DEFAULT_HALF_ZERO
        ld a,DEFAULT_PRECOMPENSATION
        jr z,_set
        ld de,FAST_HALF_ZERO
        ld a,FAST_PRECOMPENSATION
        jr _set

; A "|" is followed by a 0 and the command's name.
do_bar:
        inc hl
        ld a,(hl)
        or a
        jr nz,_unknown
        inc hl
        push hl
        call KL_FIND_COMMAND
        ex de,hl
        pop hl
        jr nc,_unknown
_letter:
        bit 7,(hl)
        inc hl
        jr z,_letter
        call current
        jr call_with_parameters
_unknown:
        ld a,E_UNKNOWN_COMMAND
        jp error

do_call:
        call get_word
        ld c,FAR_RAM
        ; falls through

; Call the routine at DE in ROM C. It gets A = the number of parameters, IX = them, last first, and
; DE = the last.
call_with_parameters:
        ld (call_address),de
        ld a,c
        ld (call_address+2),a
        ld (call_stack),sp
        ld b,MOST_PARAMETERS
_parameter:
        call accept_comma
        jr nz,_call
        call expression
    if BASIC_1_1
        call is_string
        ld de,(acc)
        call nz,acc_word
    else
        call acc_word
    endif
        push de
        djnz _parameter
_call:
        call expect_end
        ld (call_text),hl
        ld a,MOST_PARAMETERS
        sub b
        ld ix,0
        add ix,sp
        rst FAR_CALL
        dw call_address
after_call:
        ld sp,(call_stack)
        ld hl,(call_text)
        jp forget_temporaries
