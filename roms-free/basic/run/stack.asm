; BASIC's own stack. It grows upwards, and holds frames, each ending in its size, and above those the
; operands of the expression being worked out.
;
; Frames are laid out as on the genuine machines. A place is the text pointer, then a copy of
; current_line. A loop's key is the address in the text of the NEXT or WEND that ends it.
;
; Sources: the firmware guide; the user manuals; tests/conformance/control.

GOSUB_FRAME             equ 6           ; kind, place. An event's has its handler for the text pointer
WHILE_FRAME             equ 7           ; line, key, the text of the condition
FOR_FRAME               equ 12          ; variable, [limit, step,] sign, place, the end of NEXT's item, key
; The kinds of GOSUB frame.
BY_GOSUB                equ 0
BY_EVENT                equ 1
BY_BREAK                equ 2
VALUE_SIZE              equ 1+REAL

; Make room on the stack.
; Entry:    A = bytes wanted
; Exit:     DE = their address
; Corrupts: AF
reserve:
        push hl
        ld hl,(stack_top)
        ld d,h
        ld e,l
        add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
        ld (stack_top),hl
        ld a,low stack_end
        sub l
        ld a,high stack_end
        sbc a,h
        pop hl
        ret nc
        ; falls through

; Raise Memory full, because BASIC's stack or the machine's is.
; Exit:     never returns
stack_full:
        call empty_stack                ; so that a handler has room to work in
        jp memory_full

; Put the accumulator, with its type, on the stack.
; Corrupts: AF, DE
push_acc:
        ld a,VALUE_SIZE
        call reserve
        push hl
        push bc
        ld hl,acc_type
        ld bc,VALUE_SIZE
        ldir
        pop bc
        pop hl
        ret

; Take a value, or A bytes, off the stack.
; Exit:     HL = them, at stack_top
; Corrupts: AF
pop_value:
        ld a,VALUE_SIZE
        ; falls through
pop_bytes:
        ld hl,(stack_top)
        cpl
        scf
        adc a,l
        ld l,a
        jr c,_done
        dec h
_done:
        ld (stack_top),hl
        ret

; Put DE on the stack.
; Corrupts: AF, DE
push_word:
        push hl
        push de
        ld a,2
        call reserve
        pop hl
        call put_hl
        pop hl
        ret

; Take back a word that push_word put on the stack.
; Exit:     DE = the word taken off the stack
; Corrupts: AF
pop_word:
        push hl
        ld a,2
        call pop_bytes
        ld e,(hl)
        inc hl
        ld d,(hl)
        pop hl
        ret

; Write the current place at DE, and move DE past it.
; Corrupts: nothing else
put_place:
        call put_hl
        ; falls through

; The same for current_line.
put_line:
        push hl
        ld hl,(current_line)
        call put_hl
        pop hl
        ret

; The same for HL.
put_hl:
        ex de,hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ex de,hl
        ret

; Go to the place at HL.
; Exit:     HL = its text pointer
; Corrupts: A, DE
take_place:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,(hl)
        ld (current_line),a
        inc hl
        ld a,(hl)
        ld (current_line+1),a
        ex de,hl
        ret

; Follow a pointer.
; Exit:     HL = the word at HL
; Corrupts: A
word_at_hl:
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

; Find a loop that the current subroutine has begun, and drop the loops inside it.
; Entry:    DE = its key
; Exit:     carry set, HL = its frame and A = the size, if there is one
find_loop:
        ld hl,(stack_top)
_frame:
        dec hl
        ld a,(hl)
        cp GOSUB_FRAME+1
        ccf
        ret nc
        push hl
        cp WHILE_FRAME
        jr nz,_key
        dec hl
        dec hl
_key:
        dec hl
        ld a,(hl)
        dec hl
        xor d
        jr nz,_differs
        ld a,(hl)
        xor e
_differs:
        pop hl
        ld a,(hl)
        inc hl
        push af
        call z,cut_stack
        call frame_start
        pop af
        jr nz,_frame
        scf
        ret

; Step back over a frame.
; Entry:    HL = a frame's end, A = its size
; Exit:     HL = its start
; Corrupts: F, BC
frame_start:
        ld c,a
        ld b,0
        or a
        sbc hl,bc
        ret

; Drop the top frame, whose size is A.
; Corrupts: AF, HL
drop_frame:
        call pop_bytes
        jr cut_stack

; Make what is on the stack outlast the statement.
; Corrupts: DE
keep_frames:
        ld de,(stack_top)
        ld (control_top),de
        ret

; Drop every frame.
; Corrupts: HL
empty_stack:
        ld hl,stack
        ; falls through

; Make HL the top of the stack.
; Corrupts: nothing
cut_stack:
        ld (stack_top),hl
        ld (control_top),hl
        ret
