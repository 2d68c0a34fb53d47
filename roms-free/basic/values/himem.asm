; HIMEM, and the blocks that BASIC takes from below it for symbols and for files.
; Sources: the user manuals; tests/conformance/variables.

LOWEST_TABLE_PAGE       equ &40         ; the firmware cannot read below this

fn_himem:
        ld de,(himem)
        jp return_unsigned

; HIMEM may not rise into the symbols, or into the buffers of an open file. Idle buffers that it
; reaches are given up, in BASIC 1.0 only if it passes them.
do_memory:
        call get_word
        push hl
        ld hl,(memory_top)
        call compare_hl_de
        jr c,to_memory_full
        push de
        call TXT_GET_M_TABLE
        pop de
        call c,is_reached
        jr c,to_memory_full
        ld hl,(file_buffer)
        call is_reached
        jr nc,_move
        ld a,(open_files)
        or a
        jr nz,to_memory_full
    if !BASIC_1_1
        ld bc,2*FILE_BUFFER_SIZE-2
        add hl,bc
        call compare_hl_de
        jr nc,to_memory_full
    endif
        ld hl,0
        ld (file_buffer),hl
_move:
        pop hl
        ; falls through

; Move HIMEM, and the strings with it, if there is room.
; Entry:    DE = the new HIMEM
; Corrupts: AF
set_himem:
        push de
        call move_heap
        pop de
        jr c,to_memory_full
        ld (himem),de
        ret

to_memory_full:
        jp memory_full

; Would a new HIMEM take in a block that BASIC has reserved?
; Exit:     carry set if the block at HL is above HIMEM, and would not be with HIMEM at DE
; Corrupts: AF
is_reached:
        push de
        ex de,hl
        call compare_hl_de
        ccf
        jr nc,_done
        ld hl,(himem)
        call compare_hl_de
_done:
        ex de,hl
        pop de
        ret

; Take a block of BC bytes from below HIMEM.
; Exit:     DE = the block
; Corrupts: AF, HL
take_block:
        ld hl,(himem)
        or a
        sbc hl,bc
        jr c,to_memory_full
        ex de,hl
        call set_himem
        inc de
        ret

; Give back the block of BC bytes at HL, if it lies just above HIMEM.
; Exit:     zero set if it did
; Corrupts: AF, DE, HL
give_block:
        dec hl
        ld de,(himem)
        call compare_hl_de
        ret nz
        add hl,bc
        ex de,hl
        call set_himem
        xor a
        ret

; SYMBOL AFTER. The old table must lie just above HIMEM.
symbol_after:
        call get_integer
        push hl
        ld hl,256
        call compare_hl_de
        jr c,_improper
        push de
        call TXT_GET_M_TABLE
        jr nc,_make
        call symbol_table_size
        call give_block
_improper:
        jp nz,improper_argument
        ld de,256
        call TXT_SET_M_TABLE
_make:
        pop de
        call make_symbol_table
        pop hl
        ret

; Take room for the user's symbols from below HIMEM, and tell the firmware.
; Entry:    DE = the first character that the user may define, or 256
; Corrupts: HL too
make_symbol_table:
        ld a,d
        or a
        ret nz
        push de
        ld a,e
        call symbol_table_size
        ld hl,(himem)
        scf
        sbc hl,bc
        ld a,h
        cp LOWEST_TABLE_PAGE
        jr c,to_memory_full
        call take_block
    if !BASIC_1_1
        ld hl,(himem)
        ld (below_symbols),hl
    endif
        ex de,hl
        pop de
        jp TXT_SET_M_TABLE

; Measure a table of the user's symbols.
; Entry:    A = a table's first character
; Exit:     BC = its size
; Corrupts: AF
symbol_table_size:
        push hl
        cpl
        ld l,a
        ld h,0
        inc hl
        add hl,hl
        add hl,hl
        add hl,hl
        assert MATRIX_SIZE = 8
        ld b,h
        ld c,l
        pop hl
        ret
