; The ROM's header, its start, and the commands that choose a drive and a user.
;
; A bar command gets A = the number of arguments and IX at the last of them, and corrupts AF, BC, DE,
; HL and IX.
;
; Sources: the DDI-1's published interface; tests/conformance/files.

        db CLASS_BACKGROUND,0,5,0         ; class, mark, version, modification
        dw command_names
        jp initialise
        jp command_cpm
        jp command_disc
        jp command_disc_in
        jp command_disc_out
        jp command_tape
        jp command_tape_in
        jp command_tape_out
        jp command_a
        jp command_b
        jp command_drive
        jp command_user
        jp command_dir
        jp command_era
        jp command_ren
        jp bios_set_message
        jp bios_setup_disc
        jp bios_select_format
        jp read_sector
        jp bios_write_sector
        jp bios_format_track
        jp bios_move_track
        jp bios_get_status
        jp bios_set_retry_count

command_names:
        db "CPM RO","M"+LAST
        db "CP","M"+LAST
        db "DIS","C"+LAST
        db "DISC.I","N"+LAST
        db "DISC.OU","T"+LAST
        db "TAP","E"+LAST
        db "TAPE.I","N"+LAST
        db "TAPE.OU","T"+LAST
        db "A"+LAST
        db "B"+LAST
        db "DRIV","E"+LAST
        db "USE","R"+LAST
        db "DI","R"+LAST
        db "ER","A"+LAST
        db "RE","N"+LAST
        db &81,&82,&83,&84,&85,&86,&87,&88,&89 ; the names 1 to 9, which BASIC cannot spell
        db 0

; Take the workspace, set the controller up and send files to the disc.
; Entry:    DE = first free byte, HL = last free byte
; Exit:     carry set; HL = the last byte still free
; Corrupts: AF, BC
initialise:
        push iy
        push ix
        push de
        ld de,-WORKSPACE_SIZE
        add hl,de
        push hl
        inc hl
        push hl
        pop iy
        ld bc,tape_entries
        call clear
        locate first_trap
        call lay_trap
        locate second_trap
        call lay_trap
        locate drives
        ld bc,sector_buffer-drives
        call clear
        ld hl,motor_ticker              ; it may be counting from an earlier start
        call KL_DEL_TICKER
        ld hl,FIXED_RAM
        ld bc,FIXED_RAM_END-FIXED_RAM
        call clear
        ld (workspace_pointer),iy
        locate sector_buffer
        ld (sector_buffer_pointer),hl
        ld a,OPCODE_RET
        ld (entry_hook),a
        ld (iy+in_file+FILE_DRIVE),NO_DRIVE
        ld (iy+out_file+FILE_DRIVE),NO_DRIVE
        call forget_sector
        call start_drives
        call start_controller
        call take_cassette_entries
        pop hl
        pop de
        pop ix
        pop iy
        scf
        ret

; Fill a trap with RST 0.
; Entry:    HL = a trap
; Corrupts: AF, BC, HL
lay_trap:
        ld a,OPCODE_RST
        ld bc,TRAP_SIZE
        jr fill

; Fill memory with zeros, or with A.
; Entry:    HL = address, BC = count, not 0
; Exit:     HL = the byte after
; Corrupts: AF, BC
clear:
        xor a
        ; falls through
fill:
        ld (hl),a
        cpi
        jp pe,fill
        ret

; The work of the `locate` macro.
; Entry:    the call is followed by an offset
; Exit:     HL = IY plus the offset
; Corrupts: nothing
workspace_address:
        pop hl
        inc hl
        inc hl
        push hl
        push af
        push de
        dec hl
        ld d,(hl)
        dec hl
        ld e,(hl)
        push iy
        pop hl
        add hl,de
        pop de
        pop af
        ret

; The address of one of a structure's fields.
; Entry:    IX = the structure, A = the field's offset
; Exit:     HL = the address
; Corrupts: AF
field_address:
        push ix
        pop hl
        ; falls through

        include "../shared/add_a_to_hl.asm"

; |CPM.
command_cpm:
        ld hl,text_no_cpm
        call print_message
        or a
        ret

; |A and |B.
command_a:
        xor a
        jr choose_drive
command_b:
        ld a,1
        jr choose_drive

; |DRIVE,letter.
command_drive:
        ld (failure_stack),sp
        dec a
        jp nz,bad_command
        call string_argument
        dec b
        jp nz,bad_command
        rst RAM_LAM
        call upper_case
        sub "A"
        ; falls through

; Make drive A the default, if it has a disc.
choose_drive:
        ld (failure_stack),sp
        call log_in
        ld a,(iy+active_drive)
        ld (iy+default_drive),a
        jp succeed

; |USER,number.
command_user:
        ld (failure_stack),sp
        dec a
        or (ix+1)
        jp nz,bad_command
        ld a,(ix+0)
        cp USERS
        jp nc,bad_command
        ld (iy+default_user),a
        jp succeed

; Take a string argument.
; Entry:    IX = the argument
; Exit:     HL = the text, B = its length, IX = the argument before it
; Corrupts: AF, C
string_argument:
        ld l,(ix+0)
        ld h,(ix+1)
        inc ix
        inc ix
        rst RAM_LAM
        ld b,a
        inc hl
        ; falls through

; Read a word of RAM, which may be under this ROM.
; Entry:    HL = its address
; Exit:     HL = the word
; Corrupts: A, C
read_word:
        rst RAM_LAM
        ld c,a
        inc hl
        rst RAM_LAM
        ld h,a
        ld l,c
        ret
