; Standing in for the cassette manager in the main jumpblock, and standing down again.
;
; Each entry becomes the same far call; the dispatcher tells them apart by the return address.
; Unless its contract says more, an entry returns one of
;   carry set, zero clear       done;
;   carry clear, zero clear     A = WRONG_STATE, HARD_END or SOFT_END;
;   carry clear, zero set       A = an error that has been reported.
; Each keeps IX.
;
; Sources: the DDI-1's published interface; tests/conformance/files.

INPUT_ENTRIES           equ 7
OUTPUT_ENTRIES          equ 5
OPCODE_FAR_CALL         equ OPCODE_RST | FAR_CALL

; Choose the routine for the entry that was called, and go to it by way of entry_hook. A program that
; has patched the hook finds the stack as on the genuine machines: the routine's jump in
; cassette_routines, then the kernel's three words, then the address of the entry's caller.
; Corrupts: what the routine does
dispatch:
        di
        ex af,af'
        exx
        pop de
        pop hl
        pop iy
        ex (sp),iy                      ; the address after the entry is taken out
        push hl
        push de
        push iy
        pop hl
        ld de,cassette_routines-CAS_IN_OPEN-ENTRY_BYTES
        add hl,de
        push hl
        or a
        ex af,af'
        exx
        ld iy,(workspace_pointer)       ; MC BOOT PROGRAM may have made the kernel forget it
        ei
        jp entry_hook

; Make NAME a way in to ROUTINE that keeps IX.
keeping_ix macro name,routine
name:
        push ix
        call routine
        pop ix
        ret
    endm

        keeping_ix cas_in_open,in_open
        keeping_ix cas_in_char,in_char
        keeping_ix cas_in_direct,in_direct
        keeping_ix cas_in_test_eof,in_test_eof
        keeping_ix cas_out_open,out_open
        keeping_ix cas_out_close,out_close
        keeping_ix cas_out_char,out_char
        keeping_ix cas_out_direct,out_direct
        keeping_ix cas_catalogue,catalogue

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
        ld (hl),low DISPATCHER
        inc hl
        ld (hl),high DISPATCHER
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

; |DISC, |DISC.IN and |DISC.OUT: send files to the disc.
; Corrupts: AF, B, DE, HL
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

; |TAPE, |TAPE.IN and |TAPE.OUT: send files to the tape.
; Corrupts: AF, BC, DE, HL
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
