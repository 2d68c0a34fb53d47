; Key manager: reading keys and characters.
; Sources: the firmware guide; tests/conformance/keyboard.

FIRST_TOKEN             equ &80
TOKEN_COUNT             equ 32
KEY_CAPS_LOCK           equ &FD
KEY_SHIFT_LOCK          equ &FE
KEY_IGNORED             equ &FF
DEFAULT_DELAYS          equ 30 << 8 | 2 ; scans before the first repeat, and between repeats

; KM INITIALISE.
; Corrupts: AF, BC, DE, HL
km_initialise:
        ld hl,km_default_tables
        ld de,km_normal_table
        ld bc,3*KEY_COUNT+KEY_ROWS
        ldir
        ld hl,km_default_pointers
        ld de,km_normal_pointer
        ld c,4*2
        ldir
        ld (km_shift_lock),bc
        ld hl,DEFAULT_DELAYS
        call km_set_delay
        ; falls through

; KM RESET: restore the indirections and expansions, empty the buffer and disarm the break.
; Corrupts: AF, BC, DE, HL
km_reset:
        call set_indirections
        db 1,low IND_KM_TEST_BREAK
        dw km_test_break
    if FIRMWARE_1_1
        call set_indirections
        db 1,low IND_KM_SCAN_KEYS
        dw km_scan_keys
    endif
        call km_disarm_break
        ld de,km_own_expansions
        ld hl,EXPANSION_BUFFER_SIZE
        call km_exp_buffer
        ; falls through

; KM FLUSH: drop the buffered keys, the character put back and the rest of an expansion.
; Corrupts: AF
km_flush:
        push hl
        di
        ld hl,KEY_BUFFER_KEYS+1
        ld (km_buffer_room),hl
        ld l,1
        ld (km_buffer_waiting),hl
        xor a
        ld (km_buffer_count),a
        ei
        pop hl
        ld (km_expansion_token),a
        dec a
        ; falls through

; KM CHAR RETURN.
; Entry:    A = the character to be read next
; Corrupts: nothing
km_char_return:
        ld (km_returned),a
        ret

; KM WAIT CHAR.
; Exit:     A = character, carry set
; Corrupts: F
km_wait_char:
        call km_read_char
        jr nc,km_wait_char
        ret

; KM READ CHAR: the character put back, or the next of an expansion, or the next key's.
; Exit:     carry set and A = character, if there is one
; Corrupts: AF
km_read_char:
        push hl
        ld hl,km_returned
        ld a,(hl)
        ld (hl),KEY_IGNORED
        cp (hl)
        jr c,_done
        ld hl,(km_expansion_index)
        ld a,h
        or a
        jr z,_key
_expand:
        push de
        call km_get_expand
        pop de
        inc l
        jr c,_keep
_key:
        call km_next_key
        ld hl,0
        jr nc,_keep
        cp FIRST_TOKEN
        jr c,_keep
        cp FIRST_TOKEN+TOKEN_COUNT
        ccf
        jr c,_keep
        ld h,a
        jr _expand
_keep:
        ld (km_expansion_index),hl
_done:
        pop hl
        ret

; KM WAIT KEY.
; Exit:     A = character or expansion token, carry set
; Corrupts: F
km_wait_key:
        call km_read_key
        jr nc,km_wait_key
        ret

; KM READ KEY: translate the next buffered key. The locks are worked here.
; Exit:     carry set and A = character or expansion token, if there is one; otherwise A is kept
; Corrupts: F
km_read_key:
        push bc
        ld b,a
        call km_next_key
        jr c,_done
        ld a,b
_done:
        pop bc
        ret

; The same, but A is lost.
km_next_key:
        ld a,(km_buffer_waiting)
        xor 1
        ret z
        call km_break_comes_first
        ret z
        push bc
        push de
        push hl
        call km_take_key
        call km_translate
        pop hl
        pop de
        pop bc
        ret c
        jr km_next_key

; The first read after a break gets nothing if its event is still waiting. A program that polls for
; events and then for keys would otherwise see ESC or not, by where the interrupt fell.
; Exit:     zero set if so; carry clear
; Corrupts: AF
km_break_comes_first:
        push hl
        ld hl,km_break_unseen
        ld a,(hl)
        ld (hl),0
        ld hl,(kl_sync_queue)
        xor 1
        jr nz,_done
        ld a,l
        xor low km_break_block
        jr nz,_done
        ld a,h
        xor high km_break_block
_done:
        pop hl
        ret

; Translate a key.
; Entry:    C = key, B = modifiers or BREAK_MARKER
; Exit:     carry set and A = its code; carry clear for a lock or an ignored key
; Corrupts: AF, HL
km_translate:
        ld a,b
        cp BREAK_MARKER
        scf
        ret z
        ld hl,(km_control_pointer)      ; the table: with CTRL, with SHIFT or its lock, or alone
        bit CONTROL_BIT,b
        jr nz,_look_up
        ld hl,(km_shift_pointer)
        bit SHIFT_BIT,b
        jr nz,_look_up
        ld a,(km_shift_lock)
        or a
        jr nz,_look_up
        ld hl,(km_normal_pointer)
_look_up:
        ld a,c
        call km_get_entry
        ld hl,km_caps_lock              ; the two locks are the highest codes but one
        cp KEY_CAPS_LOCK
        jr c,_character
        jr z,_toggle
        dec hl
        cp KEY_SHIFT_LOCK
        ret nz
_toggle:
        ld a,(hl)
        cpl
        ld (hl),a
        ret
_character:
        inc (hl)
        dec (hl)
        call nz,upper_case
        scf
        ret

        include "../shared/upper_case.asm"

; KM GET STATE.
; Exit:     L = shift lock, H = caps lock
; Corrupts: nothing
km_get_state:
        ld hl,(km_shift_lock)
        ret

    if FIRMWARE_1_1

; KM SET LOCKS.
; Entry:    L = shift lock, H = caps lock
; Corrupts: nothing
km_set_locks:
        ld (km_shift_lock),hl
        ret
    endif
