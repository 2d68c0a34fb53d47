; Key manager: the buffer of keys that have been struck. They are translated when they are read.
; Programs empty it, and put keys of their own in it, so it is laid out as on the genuine machines.
; Sources: tests/conformance/habits.

KEY_ROW_MASK            equ &0F

; Add a key to the buffer, if there is room.
; Entry:    C = its row and modifiers, or BREAK_MARKER; B = its bit; interrupts off
; Corrupts: AF, HL
km_buffer_key:
        ld hl,km_buffer_room
        ld a,(hl)
        dec a
        ret z
        ld (hl),a
        ld hl,km_buffer_waiting
        inc (hl)
        ld hl,km_buffer_count
        inc (hl)
        ld hl,km_buffer_written
        call km_next_place
        ld (hl),c
        inc hl
        ld (hl),b
        ret

; Take the oldest key out of the buffer, which is not empty. Interrupts stay as they are, since DAMS
; reads keys with them off: the place is given back only when it has been read.
; Exit:     C = key, B = its row and modifiers, or BREAK_MARKER
; Corrupts: AF, HL
km_take_key:
        ld hl,km_buffer_waiting
        dec (hl)
        ld hl,km_buffer_count
        dec (hl)
        ld hl,km_buffer_read
        call km_next_place
        ld b,(hl)
        inc hl
        ld c,(hl)
        ld hl,km_buffer_room
        inc (hl)
        ld h,c
        ld l,b
        call km_key_number
        ld c,a
        ret

; Move one of the ring's two indexes on.
; Entry:    HL = the index
; Exit:     HL = the place that it now stands for
; Corrupts: AF
km_next_place:
        ld a,(hl)
        inc a
        cp KEY_BUFFER_KEYS
        jr c,_within
        xor a
_within:
        ld (hl),a
        add a,a
        ld hl,km_buffer
        jp add_a_to_hl

; Find a key's number.
; Entry:    L = its row, with any modifiers; H = its bit
; Exit:     A = the number
; Corrupts: F, H
km_key_number:
        ld a,l
        and KEY_ROW_MASK
        add a,a
        add a,a
        add a,a
_bit:
        srl h
        ret z
        inc a
        jr _bit
