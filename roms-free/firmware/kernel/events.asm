; Events: kicking them, and running the asynchronous and the synchronous ones.
; Sources: the firmware guide; tests/firmware/kernel.rs.

EVENT_DISARMED          equ &C0         ; as a count: any negative one disarms
MAX_KICKS               equ 127

SYNC_DISABLED_BIT       equ 5           ; in kl_sync_priority: above every class but the express ones
IN_INTERRUPT_BIT        equ 0           ; in kl_activity
IN_EVENTS_BIT           equ 1

; KL INIT EVENT.
; Entry:    HL = event block, B = class, DE = routine, C = its ROM
; Exit:     HL = the byte after the block
; Corrupts: nothing
kl_init_event:
        di
        inc hl
        inc hl
        ld (hl),0
        inc hl
        ld (hl),b
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),c
        inc hl
        ei
        ret

; KL EVENT: kick an event. Interrupts stay off if this is called in the interrupt path.
; Entry:    HL = event block
; Corrupts: AF, BC, DE, HL
kl_event:
        ld a,(kl_activity)
        bit IN_INTERRUPT_BIT,a
        jr nz,kl_kick
        di
        call kl_kick
        ei
        ret

; Count a kick, and on the first one queue the event, or run it if it is express and asynchronous.
; Entry:    HL = event block; interrupts off
; Corrupts: AF, BC, DE, HL
kl_kick:
        inc hl
        inc hl
        ld a,(hl)
        cp MAX_KICKS
        ret nc
        inc (hl)
        or a
        ret nz
        inc hl
        ld a,(hl)
        dec hl
        dec hl
        dec hl
        or a
        jp p,kl_queue_synchronous
        bit EVENT_EXPRESS_BIT,a
        jr nz,kl_run_event
        ld de,kl_pending_queue
        jp kl_append

; Run the asynchronous events that are waiting, unless that is what was interrupted.
; Entry:    interrupts off
; Exit:     interrupts off; they were on meanwhile
; Corrupts: AF, BC, DE, HL
kl_run_pending:
        ld hl,kl_activity
        bit IN_EVENTS_BIT,(hl)
        ret nz
        set IN_EVENTS_BIT,(hl)
        ld (kl_saved_stack),sp
        ld sp,kl_event_stack_top
kl_next_pending:
        ld hl,(kl_pending_queue)
        ld a,h
        or a
        jr z,kl_none_pending
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec hl
        ld (kl_pending_queue),de
        ei
        call kl_run_event
kl_after_pending:
        di
        jr kl_next_pending
kl_none_pending:
        ld (kl_activity),a
        ld sp,(kl_saved_stack)
        ret

; Call a routine of the interrupt path on the events' stack, since programs leave little room on theirs.
; Entry:    HL = the routine; interrupts off
; Corrupts: F, and what the routine does
kl_call_on_own_stack:
        push hl
        ld hl,kl_activity
        bit IN_EVENTS_BIT,(hl)
        pop hl
        jp nz,jump_hl
        ld (kl_saved_stack),sp
        ld sp,kl_event_stack_top
        call jump_hl
        ld sp,(kl_saved_stack)
        ret

; Run an event's routine once for each kick.
; Entry:    HL = event block
; Corrupts: AF, BC, DE, HL
kl_run_event:
        push hl
        call kl_do_sync
kl_after_event:
        pop hl
        call kl_count_served
        jr nz,kl_run_event
        ret

; Take one off an event's count, unless its routine has cleared it or disarmed it.
; Entry:    HL = event block
; Exit:     zero clear if kicks remain
; Corrupts: AF
kl_count_served:
        push hl
        inc hl
        inc hl
        ld a,(hl)
        dec a
        cp MAX_KICKS
        jr c,_counted
        xor a
        pop hl
        ret
_counted:
        dec (hl)
        pop hl
        ret

; KL DO SYNC: call an event's routine. A far routine finds HL at the block's routine address; a near
; one finds DE at that address's high byte.
; Entry:    HL = event block
; Corrupts: AF, BC, DE, HL
kl_do_sync:
        inc hl
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        rrca
        jp nc,far_icall
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        jp (hl)

; KL DONE SYNC: finish serving an event, and queue it again if kicks remain.
; Entry:    HL = event block, A = the priority that KL NEXT SYNC gave
; Corrupts: AF, BC, DE, HL
kl_done_sync:
        ld (kl_sync_priority),a
        call kl_count_served
        ret z
        di
        call kl_queue_synchronous
        ei
        ret

; Queue a synchronous event behind those that are at least as urgent.
; Entry:    HL = event block; interrupts off
; Corrupts: AF, BC, DE, HL
kl_queue_synchronous:
        ld de,kl_sync_queue
        call kl_find_link
        ret c
        ld hl,EVENT_CLASS               ; C = its class
        add hl,de
        ld c,(hl)
        push de
        ld de,kl_sync_queue
_next:
        ex de,hl                        ; find the first that is less urgent
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,d
        or a
        jr z,_insert
        push hl
        ld hl,EVENT_CLASS
        add hl,de
        ld a,(hl)
        pop hl
        cp c
        jr nc,_next
_insert:
        pop bc                          ; link it in before that
        ld (hl),b
        dec hl
        ld (hl),c
        ld h,b
        ld l,c
        ld (hl),e
        inc hl
        ld (hl),d
        ret

; Put a block at the end of a list, unless it is in it.
; Entry:    HL = block, DE = the list's head; interrupts off
; Corrupts: AF, DE, HL
kl_append:
        call kl_find_link
        ret c
        ld (hl),e
        inc hl
        ld (hl),d
        inc de
        ld (de),a
        ret

; Find the link that points to a block.
; Entry:    HL = block, DE = the list's head
; Exit:     DE = block. Carry set and HL = the link; or carry clear, A = 0 and HL = the last link
; Corrupts: AF
kl_find_link:
        ex de,hl
_next:
        inc hl
        ld a,(hl)
        dec hl
        or a
        ret z
        push hl
        ld l,(hl)
        ld h,a
        sbc hl,de
        jr z,_found
        add hl,de
        pop af
        jr _next
_found:
        pop hl
        scf
        ret

; KL DEL SYNCHRONOUS: disarm an event and take it off the queue.
; Entry:    HL = event block
; Corrupts: AF, DE, HL
kl_del_synchronous:
        call kl_disarm_event
        ld de,kl_sync_queue
        ; falls through

; Take a block out of a list.
; Entry:    HL = block, DE = the list's head
; Exit:     carry set and DE = block+1 if it was there; interrupts on
; Corrupts: AF, DE, HL
kl_remove:
        di
        call kl_find_link
        jr nc,_done
        ld a,(de)
        ld (hl),a
        inc de
        inc hl
        ld a,(de)
        ld (hl),a
_done:
        ei
        ret

; KL DISARM EVENT.
; Entry:    HL = event block
; Corrupts: nothing
kl_disarm_event:
        inc hl
        inc hl
        ld (hl),EVENT_DISARMED
        dec hl
        dec hl
        ret

; KL NEXT SYNC: take the next event that is more urgent than the one being served.
; Exit:     carry set, HL = its block and A = the priority before, if there is one
; Corrupts: AF, DE, HL
kl_next_sync:
        di
        call kl_poll_synchronous+RESIDENT
        jr nc,_done
        ld hl,(kl_sync_queue)
        push hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld (kl_sync_queue),de
        inc hl
        inc hl
        ld e,(hl)
        ld hl,kl_sync_priority
        ld a,(hl)
        ld (hl),e
        pop hl
_done:
        ei
        ret

; KL SYNC RESET: forget the waiting synchronous events, and the one being served.
; Corrupts: HL
kl_sync_reset:
        ld hl,0
        ld (kl_sync_queue+1),hl
        ret
        assert kl_sync_priority = kl_sync_queue+2

; KL EVENT DISABLE and KL EVENT ENABLE: for synchronous events that are not express.
; Corrupts: HL
kl_event_disable:
        ld hl,kl_sync_priority
        set SYNC_DISABLED_BIT,(hl)
        ret
kl_event_enable:
        ld hl,kl_sync_priority
        res SYNC_DISABLED_BIT,(hl)
        ret
