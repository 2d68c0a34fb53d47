; Serving the events of timers, sound queues and the ESC key. They are the firmware's synchronous
; events, and are served between statements. A subroutine's RETURN finishes its event.
; Sources: the user manuals; tests/conformance/timers.

SOUND_EVENT_CLASS       equ 8           ; level with timer 2
FIRST_TIMER_CLASS       equ 2           ; doubled for each further timer

        assert (high sound_events) = (high (timers+TIMERS*TIMER_SIZE))

; Cancel every timer and handler.
; Corrupts: HL too
reset_events:
        call KL_SYNC_RESET
        call stop_on_break
        ld hl,sound_events
        ld b,SOUND_EVENT_CLASS
        call init_event
        call init_event
        call init_event
        ld b,FIRST_TIMER_CLASS
_timer:
        push hl
        call KL_DEL_TICKER
        pop hl
        ld de,TICKER_SIZE
        add hl,de
        call init_event
        sla b
        ld a,b
        cp FIRST_TIMER_CLASS << TIMERS
        jr nz,_timer
        ; falls through

; Have ESC kick the break event, unless ON BREAK CONT is in force.
; Corrupts: HL too
arm_break:
    if BASIC_1_1
        ld a,(break_allowed)
        or a
        ret z
    endif
        ld de,note_break
        ld c,FAR_UPPER_ROM
        jp KM_ARM_BREAK

; Set up one of BASIC's own events.
; Entry:    HL = an event block, B = its class
; Exit:     HL = the byte after its handler, which has no subroutine
; Corrupts: AF, C, DE
init_event:
        ld de,no_routine
        ld c,FAR_UPPER_ROM
        call KL_INIT_EVENT
        ld de,HANDLER_TARGET+1
        add hl,de
        ld (hl),d
        inc hl
        ; falls through
no_routine:
        ret

; The break event's routine.
note_break:
        ld a,&FF
        ld (break_seen),a
        ret

; Serve the most urgent event, between statements.
; Entry:    HL = the byte before the statement
; Exit:     returns if that statement is to run now
serve_event:
        push hl
        call is_direct
        call take_event
        pop de
        ex de,hl
        ret nc
        push de                         ; the handler keeps the text pointer, and gives the subroutine
        inc de
        call put_hl
        call word_at_de
        pop hl
        ld c,BY_EVENT
        ld a,l
        cp low break_handler
        jr nz,_call
        ld c,BY_BREAK
_call:
        call call_handler
        jp go_from

; Let ESC pause or stop a long statement. Subroutines must wait.
; Corrupts: AF
poll_break:
        call KL_POLL_SYNCHRONOUS
        ret nc
        push bc
        push de
        push hl
        xor a
        call take_event
        pop hl
        pop de
        pop bc
        ret

; Take the next event, and serve it unless that needs a subroutine.
; Entry:    A = 0 if no subroutine may be started
; Exit:     carry set and HL = a handler whose subroutine is to start
take_event:
        ld b,a
        call KL_NEXT_SYNC
        ret nc
        ld c,a
        push hl
        push bc
        ld a,h                          ; a timer or a sound queue, whose handler follows its block?
        cp high timers
        jr nz,_other
        ld de,EVENT_SIZE
        add hl,de
        call can_start
        jr nz,_start
        inc b                           ; its turn will come: make up for the count taken off
        dec b
        pop bc
        pop hl
        push hl
        push bc
        call z,KL_EVENT
        jr _finish
_other:
        xor a                           ; ESC, or an event of a machine-code program
        ld (break_seen),a
        push hl
        call KL_DO_SYNC
        pop hl
        ld a,(break_seen)
        or a
        jr z,_finish
        ld (break_event),hl
        call pause                      ; a second ESC goes to ON BREAK's subroutine, or stops
        jr nc,_resume
        pop bc
        push bc
        ld hl,break_handler
        call can_start
        jr z,_stop
        push hl
        call SOUND_CONTINUE
        pop hl
_start:
        pop bc                          ; note in the handler what RETURN needs to finish the event
        pop de
        ld (hl),c
        scf
        ret
_stop:
        pop bc
        pop hl
        ld a,c
        call KL_DONE_SYNC
        jr break_now
_resume:
        call SOUND_CONTINUE
        pop bc
        pop hl
        ld a,c
        jr finish_break
_finish:
        pop bc
        pop hl
        ld a,c
        call KL_DONE_SYNC
        or a
        ret

; May an event's subroutine start now?
; Entry:    HL = a handler, B = 0 if no subroutine may be started
; Exit:     zero clear if one may, and the handler has one
can_start:
        ld a,b
        or a
        ret z
        push hl
        ld a,HANDLER_TARGET+1
        call add_a_to_hl
        ld a,(hl)
        pop hl
        or a
        ret

; Stop the program, so that CONT repeats the statement.
; Exit:     never returns
break_now:
        ld hl,(statement)
        jp stop_at

; Finish the event whose subroutine has returned.
; Entry:    HL = its handler, C = its frame's kind
; Exit:     HL = the text pointer to go on from
finish_handler:
        ld b,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        ld de,-(EVENT_SIZE+HANDLER_TEXT+1)
        add hl,de
        ld a,c
        cp BY_BREAK
        ld a,b
        jr z,_break
        call KL_DONE_SYNC
        pop hl
        ret
_break:
        ld hl,(break_event)
        call finish_break
        pop hl
        ret

; Finish the break event, and arm it again.
; Entry:    HL = the break event, A = the priority before it
; Exit:     carry clear
finish_break:
        call KL_DONE_SYNC
        call arm_break
        or a
        ret

; After ESC, wait for another key. Any but SPACE is kept for the program.
; Exit:     carry set for a second ESC
; Corrupts: HL too
pause:
        call KM_READ_CHAR
        jr nc,_flushed
        cp BREAK_MARKER
        jr nz,pause
_flushed:
        call SOUND_HOLD
    if BASIC_1_1
        call TXT_ASK_STATE
        push af
    endif
        call TXT_CUR_ON
_key:
        call KM_WAIT_CHAR
        cp BREAK_MARKER
        jr z,_key
    if BASIC_1_1
        pop bc
        bit CURSOR_OFF_BIT,b
        call nz,TXT_CUR_OFF
    else
        call TXT_CUR_OFF
    endif
        cp KEY_ESCAPE
        scf
        ret z
        cp " "
        call nz,KM_CHAR_RETURN
        or a
        ret
