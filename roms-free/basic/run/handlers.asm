; The statements that give events their subroutines: ON BREAK, ON SQ, AFTER and EVERY; DI and EI.
; Sources: the user manuals; tests/conformance/timers.

do_on_break:
        call on_token
        db T_STOP
        dw stop_on_break
    if BASIC_1_1
        db T_CONT
        dw _continue
    endif
        db 0
        call stop_on_break
        ld bc,break_handler+HANDLER_TARGET
        jr get_subroutine
    if BASIC_1_1
_continue:
        xor a
        ld (break_allowed),a
        push hl
        call KM_DISARM_BREAK
        pop hl
        ret
    endif

; ON BREAK STOP. In BASIC 1.1 it also undoes a program's KM DISARM BREAK.
; Corrupts: AF
stop_on_break:
    if BASIC_1_1
        ld a,&FF
        ld (break_allowed),a
        push bc
        push de
        push hl
        call arm_break
        pop hl
        pop de
        pop bc
    endif
        xor a
        ld (break_handler+HANDLER_TARGET+1),a
        ret

; Read "GOSUB line" into the word at BC.
; Corrupts: AF, DE
get_subroutine:
        ld a,T_GOSUB
        call expect
        call get_target
        ld a,e
        ld (bc),a
        inc bc
        ld a,d
        ld (bc),a
        dec bc
        ret

do_on_sq:
        call bracketed
        call acc_channel
        push af
        rra                             ; channels 1, 2 and 4 have events 0, 1 and 2
        ld b,a
        add a,a
        add a,b
        add a,a
        add a,a
        assert SOUND_EVENT_SIZE = 12
        add a,low (sound_events+EVENT_SIZE+HANDLER_TARGET)
        ld c,a
        ld b,high sound_events
        call get_subroutine
        pop af
        push hl
        ld hl,-(EVENT_SIZE+HANDLER_TARGET)
        add hl,bc
        call SOUND_ARM_EVENT
        pop hl
        ret

do_after:
        call get_natural
        ld bc,0
        jr set_timer

do_every:
        call get_natural
        ld b,d
        ld c,e
        ; falls through

; Read the rest of AFTER or EVERY, and start the timer.
; Entry:    DE = the first delay, BC = the later ones
set_timer:
        push de
        push bc
        xor a
        call return_byte
        call accept_comma
        call z,expression
        call acc_timer
        push de
        add a,TICKER_SIZE+EVENT_SIZE+HANDLER_TARGET
        ld c,a
        ld b,d
        call get_subroutine
        pop de
        pop bc
        ex (sp),hl
        ex de,hl
        call KL_ADD_TICKER
        pop hl
        ret

; Insist on a timer's number, and find its ticker block.
; Exit:     DE = the timer that the accumulator names, A = E
acc_timer:
        ld a,TIMERS
        call acc_below
        add a,a
        ld e,a
        add a,a
        add a,a
        add a,a
        add a,e
        assert TIMER_SIZE = 18
        add a,low timers
        ld e,a
        ld d,high timers
        ret

fn_remain:
        call acc_timer
        ex de,hl
        call KL_DEL_TICKER
        jp c,return_integer
        jp return_zero

do_di:
        push hl
        call KL_EVENT_DISABLE
        pop hl
        ret

do_ei:
        push hl
        call KL_EVENT_ENABLE
        pop hl
        ret
