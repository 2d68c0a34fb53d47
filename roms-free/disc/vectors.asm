; Standing in for the cassette manager in the main jumpblock, and standing down again.
;
; Each entry becomes the same far call; the dispatcher tells them apart by the return address.
; Unless its contract says more, an entry returns one of
;   carry set, zero clear       done;
;   carry clear, zero clear     A = WRONG_STATE, HARD_END or SOFT_END;
;   carry clear, zero set       A = an error that has been reported.
; The dispatcher keeps IX.
;
; Sources: the DDI-1's published interface; tests/conformance/files.

INPUT_ENTRIES           equ 7
OUTPUT_ENTRIES          equ 5
OPCODE_FAR_CALL         equ OPCODE_RST | FAR_CALL
FAR_CALL_STACK          equ 6           ; bytes that the kernel pushes for a far call

cassette_routines:
        jp in_open
        jp in_close
        jp in_abandon
        jp in_char
        jp in_direct
        jp in_return
        jp in_test_eof
        jp out_open
        jp out_close
        jp out_abandon
        jp out_char
        jp out_direct
        jp catalogue

; Run the routine for the entry that was called, and return to that entry's caller.
; Corrupts: what the routine does
dispatch:
        ld iy,(workspace_pointer)       ; MC BOOT PROGRAM may have made the kernel forget it
        push ix
        call _choose
        pop ix
        ret
_choose:
        push hl
        push af
        ld hl,4*2+FAR_CALL_STACK
        add hl,sp
        ld a,(hl)
        ld (hl),low JUST_RETURN
        inc hl
        ld (hl),high JUST_RETURN
        sub low (CAS_IN_OPEN+ENTRY_BYTES)
        ld hl,cassette_routines
        call add_a_to_hl
        pop af
        ex (sp),hl
        ret

; Return from an entry, one way or the other.
; Corrupts: AF
succeed:
        scf
        sbc a,a
        ret
wrong_state:
        ld a,WRONG_STATE
        or a
        ret

; Keep the tape's entries, unless an earlier start has replaced them, and put the disc's in.
; Corrupts: AF, BC, DE, HL
take_cassette_entries:
        locate dispatcher
        ld (hl),low dispatch
        inc hl
        ld (hl),high dispatch
        inc hl
        call KL_CURR_SELECTION
        ld (hl),a
        locate tape_entries
        ex de,hl
        ld hl,CAS_IN_OPEN
        ld a,(hl)
        cp OPCODE_FAR_CALL
        jr z,command_disc
        ld bc,CASSETTE_ENTRIES*ENTRY_BYTES
        ldir
        ; falls through

; |DISC, |DISC.IN and |DISC.OUT.
command_disc:
        call command_disc_out
        ; falls through
command_disc_in:
        ld de,CAS_CATALOG
        ld b,1
        call point_at_disc
        ld de,CAS_IN_OPEN
        ld b,INPUT_ENTRIES
        jr point_at_disc
command_disc_out:
        ld de,CAS_OUT_OPEN
        ld b,OUTPUT_ENTRIES
        ; falls through

; Make entries call the dispatcher.
; Entry:    DE = the first, B = how many
; Corrupts: AF, B, DE, HL
point_at_disc:
        locate dispatcher
        ex de,hl
_entry:
        ld (hl),OPCODE_FAR_CALL
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        djnz _entry
        jr succeed

; |TAPE, |TAPE.IN and |TAPE.OUT.
command_tape:
        call command_tape_out
        ; falls through
command_tape_in:
        ld de,CAS_CATALOG
        ld c,ENTRY_BYTES
        call point_at_tape
        ld de,CAS_IN_OPEN
        ld c,INPUT_ENTRIES*ENTRY_BYTES
        jr point_at_tape
command_tape_out:
        ld de,CAS_OUT_OPEN
        ld c,OUTPUT_ENTRIES*ENTRY_BYTES
        ; falls through

; Give entries back to the tape.
; Entry:    DE = the first, C = their bytes
; Corrupts: AF, BC, DE, HL
point_at_tape:
        locate tape_entries-CAS_IN_OPEN
        add hl,de
        ld b,0
        ldir
        jr succeed
