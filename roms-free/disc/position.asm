; A file's position, and the records that it leads to.
; Sources: CP/M 2.2's disc layout; tests/firmware/disc.rs.

; Read the input file's next record. May fail.
; Exit:     carry set and HL = its bytes, unless the file has ended; IX = the file
; Corrupts: AF, BC, DE
read_record:
        locate_ix in_file
        call split_position
        cp (ix+FILE_EXTENT)
        jr z,_in_extent
        push bc
        call find_extent
        pop bc
        ret nc
        ex de,hl
        locate in_file+FILE_USER
        ex de,hl
        push bc
        ld bc,ENTRY_SIZE
        ldir
        pop bc
_in_extent:
        ld a,c
        cp (ix+FILE_RECORDS)
        ret nc
        call block_place
        ld a,(hl)
        or a
        ret z
        call record_in_block
        call fetch_record
        ; falls through

; Move a file on to its next record.
; Entry:    IX = file
; Exit:     carry set
; Corrupts: F
advance:
        scf
        inc (ix+FILE_POSITION)
        ret nz
        inc (ix+FILE_POSITION+1)
        ret

; Where a file's next record is.
; Entry:    IX = file
; Exit:     A = the extent, C = the record in it
; Corrupts: F
split_position:
        ld c,(ix+FILE_POSITION)
        ld a,(ix+FILE_POSITION+1)
        sla c
        rla
        srl c
        ret

; Where the number of a record's block is kept.
; Entry:    IX = file, C = record in the extent
; Exit:     HL = the place
; Corrupts: AF
block_place:
        ld a,c
        rrca
        rrca
        rrca
        and BLOCKS_PER_EXTENT-1
        add a,FILE_BLOCKS
        jp field_address

; A record's number on the disc.
; Entry:    A = block, C = record in the extent
; Exit:     HL = the number
; Corrupts: AF
record_in_block:
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld a,c
        and RECORDS_PER_BLOCK-1
        or l
        ld l,a
        ret
