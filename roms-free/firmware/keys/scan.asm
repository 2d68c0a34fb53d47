; Key manager: scanning the matrix, repeating keys, and breaks.
;
; A key counts as pressed from the first scan that sees it until the second that does not.
;
; Sources: the firmware guide; tests/conformance/keyboard.

MODIFIER_ROW            equ 2
SHIFT_BIT               equ 5
CONTROL_BIT             equ 7
MODIFIERS               equ 1 << SHIFT_BIT | 1 << CONTROL_BIT
ESCAPE_ROW              equ 8
ESCAPE_BIT              equ 2
ESCAPE_KEY              equ ESCAPE_ROW*8+ESCAPE_BIT
JOYSTICK_0_ROW          equ 9
JOYSTICK_1_ROW          equ 6
JOYSTICK_MASK           equ &7F

; KM SCAN KEYS.
; Entry:    interrupts off
; Corrupts: AF, BC, DE, HL
km_scan_keys:
        ld a,PSG_KEYBOARD
        call mc_select_psg
        ld e,a
        ld bc,PPI_CONTROL << 8 | PPI_A_INPUT
        out (c),c
        or PSG_READ
        ld c,a
        ld hl,km_matrix
        ld d,&FF                        ; stays so while no key is down
_read:
        ld b,PPI_C
        out (c),c
        ld b,PPI_A
        in a,(c)
        ld (hl),a
        inc hl
        and d
        ld d,a
        inc c
        ld a,l
        cp low (km_matrix+KEY_ROWS)
        jr nz,_read
        ld bc,PPI_CONTROL << 8 | PPI_A_OUTPUT
        out (c),c
        dec b                           ; setting the direction cleared port C
        out (c),e

        ld hl,km_recent_scans
        inc d
        jr nz,_some_down
        srl (hl)
        jr c,_compare
        ret
_some_down:
        ld (hl),%11
_compare:
        ld a,(km_matrix+MODIFIER_ROW)
        cpl
        ld hl,km_last_scan+MODIFIER_ROW
        or (hl)
        and MODIFIERS
        ld e,a
        push ix
        ld ix,km_pressed
        ld d,0
_row:
        ld a,(ix+km_matrix-km_pressed)
        cpl
        ld b,a
        ld c,(ix+0)
        or c
        jr z,_next
        ld a,(ix+km_last_scan-km_pressed)
        or b
        ld (ix+0),a
        ld (ix+km_last_scan-km_pressed),b
        ld a,c
        cpl
        and b
        call nz,km_new_keys
_next:
        inc ix
        ld a,d
        add a,8
        ld d,a
        cp KEY_COUNT
        jr c,_row
        pop ix

        ld hl,km_repeat_countdown
        dec (hl)
        ret nz
        inc (hl)                        ; until it can repeat, try again at every scan
        ld a,(km_buffer_count)
        or a
        ret nz
        ld hl,(km_repeat_key)
        call km_key_number
        ld d,a
        ld hl,km_last_scan
        call km_test_bit
        ret z
        ld a,d
        call km_get_repeat
        ret z
        ld a,(km_repeat_speed)
        jr km_key_struck

; Buffer the keys of one row that have just gone down.
; Entry:    A = their bits, D = the row's first key, E = modifiers
; Corrupts: AF, BC, HL
km_new_keys:
        push de
        ld b,a
        ld a,d
        cp MODIFIER_ROW*8
        ld a,b
        jr nz,_key
        and ~MODIFIERS
_key:
        srl a
        push af
        ld a,(km_repeat_delay)
        call c,km_key_struck
        inc d
        pop af
        jr nz,_key
        pop de
        ret

; Buffer a key, and make it the one that repeats.
; Entry:    D = key, E = modifiers, A = scans until it repeats
; Corrupts: AF, BC, HL
km_key_struck:
        ld (km_repeat_countdown),a
        ld a,d
        ld hl,0
        call km_locate_bit
        ld h,a
        ld (km_repeat_key),hl
        ld b,a
        ld a,l
        or e
        ld c,a
        call km_buffer_key
        ld a,d
        cp ESCAPE_KEY
        ret nz
        ld c,e
        push de
        call IND_KM_TEST_BREAK
        pop de
        ret

; KM TEST BREAK: ESC is a break; with SHIFT and CONTROL and no other key, a reset.
; Entry:    C = modifiers; interrupts off
; Corrupts: AF, HL
km_test_break:
        ld hl,km_pressed+ESCAPE_ROW
        bit ESCAPE_BIT,(hl)
        ret z
        ld a,c
        cp MODIFIERS
        jr nz,km_break
        push bc
        ld hl,km_matrix
        ld b,KEY_ROWS
        ld a,MODIFIERS+(1 << ESCAPE_BIT)+KEY_ROWS
_sum:
        add a,(hl)                      ; each row is -1, less its keys' bits
        inc hl
        djnz _sum
        pop bc
        or a
        jp z,reset_entry
        ; falls through

; Kick the break event if it is armed, disarm it, and mark the place in the key buffer.
; Entry:    interrupts off
; Corrupts: AF, HL
km_break:
        ld hl,km_break_armed
        ld a,(hl)
        or a
        ret z
        ld (hl),0
        ld a,1
        ld (km_break_unseen),a
        push bc
        push de
        ld c,BREAK_MARKER
        call km_buffer_key
        ld hl,km_break_block
        call kl_kick
        pop de
        pop bc
        ret

; KM BREAK EVENT. Interrupts stay off if this is called in the interrupt path.
; Corrupts: AF, HL
km_break_event:
        ld a,(kl_activity)
        bit IN_INTERRUPT_BIT,a
        jr nz,km_break
        di
        call km_break
        ei
        ret

; KM ARM BREAK.
; Entry:    DE = routine, C = its ROM
; Corrupts: AF, BC, DE, HL
km_arm_break:
        call km_disarm_break
        ld hl,km_break_block
        ld b,EVENT_EXPRESS
        call kl_init_event
        ld a,&FF
        ld (km_break_armed),a
        ret

; KM DISARM BREAK.
; Corrupts: AF, HL
km_disarm_break:
        xor a
        ld (km_break_armed),a
        push de
        ld hl,km_break_block
        call kl_del_synchronous
        pop de
        ret

; KM TEST KEY.
; Entry:    A = key
; Exit:     zero clear if it is pressed, carry clear, C = modifiers
; Corrupts: AF, HL
km_test_key:
        ld hl,(km_pressed+MODIFIER_ROW)
        ld h,a
        ld a,l
        and MODIFIERS
        ld c,a
        ld a,h
        ld hl,km_pressed
        ; falls through

; Test a key's bit in a table of rows.
; Entry:    A = key, HL = table
; Exit:     zero clear if it is set, carry clear
; Corrupts: AF, HL
km_test_bit:
        call km_locate_bit
        and (hl)
        ret

; Find a key's bit in a table of rows.
; Entry:    A = key, HL = table
; Exit:     HL = its byte, A = its mask
; Corrupts: F
km_locate_bit:
        push bc
        ld b,a
        rrca
        rrca
        rrca
        and %11111
        call add_a_to_hl
        ld a,b
        and %111
        ld b,a
        inc b
        ld a,&80
_shift:
        rlca
        djnz _shift
        pop bc
        ret

; KM GET JOYSTICK.
; Exit:     A and H = joystick 0, L = joystick 1
; Corrupts: F
km_get_joystick:
        ld a,(km_pressed+JOYSTICK_1_ROW)
        and JOYSTICK_MASK
        ld l,a
        ld a,(km_pressed+JOYSTICK_0_ROW)
        and JOYSTICK_MASK
        ld h,a
        ret
